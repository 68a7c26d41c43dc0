#include "core/base/utf8.h"
#include "core/review/manual_cuts.h"
#include "ui/review/review_features.h"
#include "ui/review/review_wording.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/chunk_wording.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace chunkscope::ui {

namespace {

/// How near to a chunk's start bar the pointer takes hold of it, in pixels.
constexpr qreal reachBefore = 7;
constexpr qreal reachAfter = 2;
constexpr qreal captionMargin = 12;
/// A dragged boundary goes to the start of a word, unless that is more bytes away than this.
constexpr std::size_t longestWord = 30;

std::size_t nearestWordStart(std::string_view text, std::size_t offset) {
    const auto isGap = [&](std::size_t at) {
        return isSpace(static_cast<unsigned char>(text[at]) < 0x80 ? text[at] : 'x');
    };
    std::size_t start = offset;
    while (start > 0 && offset - start < longestWord && !isGap(start - 1))
        --start;
    std::size_t end = offset;
    while (end < text.size() && end - offset < longestWord && !isGap(end))
        ++end;
    if (end - start >= longestWord)
        return offset;
    const Span rest = trimmed(text, {offset - start <= end - offset ? start : end, text.size()});
    return rest.empty() ? offset : rest.start;
}

/// Shows review work in the text, and lets the user move, add and remove boundaries.
class CutLayer : public TextLayer {
public:
    CutLayer(Workbench& bench, TextView& view)
        : bench_(bench), state_(bench.state()), project_(OpenProject::of(state_)), view_(view) {
        add("&Split at Cursor", "Starts a new chunk at the cursor in the text.", Qt::Key_S,
            [this] { split(view_.caret()); });
        add("&Merge with Next", "Makes one chunk of the selected one and the next.", Qt::Key_M,
            [this] { merge(*state_.selected()); });
        add("S&tart Chunk at Cursor", "Moves the boundary before the selected chunk to the cursor.",
            Qt::Key_BracketLeft, [this] { move(*state_.selected(), view_.caret()); });
        add("&End Chunk at Cursor", "Moves the boundary after the selected chunk to the cursor.", Qt::Key_BracketRight,
            [this] { move(*state_.selected() + 1, view_.caret()); });
        add("Remove Manual &Cuts Here", "Gives the selected chunk back to the recipe.", Qt::Key_R,
            [this] { restore(*state_.selected()); });
        const auto enable = [this] {
            for (QAction* action : actions_)
                action->setEnabled(shows());
        };
        enable();
        QObject::connect(&state_, &State::selectionChanged, &view, enable);
        QObject::connect(&project_, &OpenProject::replaced, &view, enable);
        QObject::connect(&state_, &State::resultChanged, &view, [this] {
            if (drag_ && drag_->chunks != state_.result().chunks())
                drag_.reset();
        });
    }

    void paintOver(QPainter& painter, const TextView& view) override {
        if (!shows())
            return;
        const auto [first, last] = chunksInSight();
        for (std::size_t chunk = first; chunk < last && state_.result().review; ++chunk)
            paintWork(painter, chunk);
        if (!drag_ || !drag_->offset)
            return;
        const std::size_t from = chunks()[drag_->chunk].span.start;
        const std::size_t to = *drag_->offset;
        const Theme::Hue& gains = theme().chunk(to > from ? drag_->chunk - 1 : drag_->chunk);
        for (const QRectF& box : view.boxes({std::min(from, to), std::max(from, to)}))
            painter.fillRect(box, withAlpha(gains.strong, 70));
        if (const auto box = view.caretBox(to))
            painter.fillRect(box->adjusted(-3, -2, 0, 2), theme().text);
    }

    QString hoverText(const TextHit& hit, const TextView&) override {
        if (const auto chunk = boundaryAt(hit.point))
            return QString("Drag to move the boundary between #%1 and #%2.").arg(*chunk - 1).arg(*chunk);
        if (!shows() || hit.onText || hit.inGutter)
            return {};
        const auto [first, last] = chunksInSight();
        for (std::size_t chunk = first; chunk < last; ++chunk)
            if (const auto box = badgeBox(chunk); box && box->contains(hit.point))
                return verdictLines(state_.result(), chunk);
        return {};
    }

    std::optional<Qt::CursorShape> cursorAt(const TextHit& hit, const TextView&) override {
        return boundaryAt(hit.point) ? std::optional(Qt::SplitHCursor) : std::nullopt;
    }

    bool mouseEvent(const QMouseEvent& event, const TextHit& hit, TextView& view) override {
        if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
            const auto chunk = event.modifiers().testFlag(Qt::ShiftModifier) ? std::nullopt : boundaryAt(hit.point);
            drag_ = chunk ? std::optional(Drag{*chunk, hit.point, chunks()}) : std::nullopt;
            return drag_.has_value();
        }
        if (!drag_)
            return false;
        if (event.type() == QEvent::MouseMove)
            follow(hit, event.modifiers().testFlag(Qt::AltModifier));
        if (event.type() == QEvent::MouseButtonRelease) {
            const Drag drag = *std::exchange(drag_, std::nullopt);
            const std::size_t start = chunks()[drag.chunk].span.start;
            const std::size_t offset = drag.offset.value_or(start);
            if (offset != start)
                move(drag.chunk, offset);
            else
                state_.select(drag.chunk, State::Reveal::No);
            view.setSelection({offset, offset});
        }
        view.viewport()->update();
        return true;
    }

    bool keyPress(const QKeyEvent& event, TextView& view) override {
        if (event.key() != Qt::Key_Escape || !std::exchange(drag_, std::nullopt))
            return false;
        view.viewport()->update();
        return true;
    }

    void addActions(QMenu& menu, const TextHit& hit, TextView& view) override {
        if (!shows())
            return;
        const std::size_t chunk = chunkAt(chunks(), hit.character);
        state_.select(chunk, State::Reveal::No);
        for (const char* name : {"Accept", "Flag", "Exclude"})
            menu.addAction(bench_.window().findChild<QAction*>(name));
        menu.addSeparator();
        const std::size_t offset = nearestWordStart(view.text(), hit.caret);
        menu.addAction("Split Here", &view, [this, offset] { split(offset); });
        menu.addAction(actions_[1]);
        if (chunks()[chunk].manual)
            menu.addAction(actions_.back());
    }

private:
    struct Drag {
        /// The one after the boundary.
        std::size_t chunk;
        QPointF from;
        std::vector<Chunk> chunks;
        /// None until the pointer has really moved.
        std::optional<std::size_t> offset;
    };

    const std::vector<Chunk>& chunks() const { return state_.result().chunks(); }

    bool shows() const {
        return state_.selected() && project_.current() != nullptr &&
               view_.text().size() == state_.result().text().size();
    }

    std::pair<std::size_t, std::size_t> chunksInSight() const {
        return {chunkAt(chunks(), view_.visibleSpan().start), chunkAt(chunks(), view_.visibleSpan().end) + 1};
    }

    std::optional<std::size_t> boundaryAt(QPointF point) const {
        if (!shows())
            return std::nullopt;
        const auto [first, last] = chunksInSight();
        for (std::size_t chunk = first; chunk < last; ++chunk)
            if (const auto box = view_.caretBox(chunks()[chunk].span.start);
                box && box->adjusted(-reachBefore, 0, reachAfter, 0).contains(point) &&
                boundaryRange(state_.result(), chunk))
                return chunk;
        return std::nullopt;
    }

    void follow(const TextHit& hit, bool freely) {
        if (!drag_->offset && (hit.point - drag_->from).manhattanLength() < QApplication::startDragDistance())
            return;
        const int y = qRound(hit.point.y());
        view_.scrollBy(y - std::clamp(y, 0, view_.viewport()->height()));
        const Result& result = state_.result();
        const Span range = *boundaryRange(result, drag_->chunk);
        const std::size_t offset = freely ? hit.caret : nearestWordStart(result.text(), hit.caret);
        if (offset < range.start || offset > range.end)
            return;
        drag_->offset = offset;
        const Ruler& ruler = result.measured->ruler(result.recipe.chunk.unit);
        const auto sizeOf = [&](std::size_t chunk, Span span) {
            return lengthText(result, ruler.overhead() + ruler.lengthAfter(result.set->contextOf(chunks()[chunk]),
                                                                           trimmed(result.text(), span)));
        };
        const std::size_t chunk = drag_->chunk;
        bench_.say(QString("#%1: %2. #%3: %4.")
                       .arg(QString::number(chunk - 1), sizeOf(chunk - 1, {chunks()[chunk - 1].span.start, offset}),
                            QString::number(chunk), sizeOf(chunk, {offset, chunks()[chunk].span.end})));
    }

    /// Right of the text, on the chunk's first line in sight.
    std::optional<QRectF> badgeBox(std::size_t chunk) const {
        const auto& review = state_.result().review;
        const auto boxes =
            review && !review->on(chunk).empty() ? view_.boxes(chunks()[chunk].span) : std::vector<QRectF>();
        if (boxes.empty())
            return std::nullopt;
        const qreal left = view_.textColumn().right() + 2;
        const qreal side =
            std::min<qreal>(0.75 * QFontMetricsF(view_.textFont()).height(), view_.viewport()->width() - left - 1);
        return QRectF(left, boxes.front().center().y() - side / 2, side, side);
    }

    void paintWork(QPainter& painter, std::size_t index) const {
        const Result& result = state_.result();
        const Chunk& chunk = chunks()[index];
        if (result.isExcluded(index)) {
            // What a neighbour shares is still exported, with that neighbour.
            Span out = chunk.span;
            if (index > 0)
                out.start = std::max(out.start, chunks()[index - 1].span.end);
            if (index + 1 < chunks().size() && !result.isExcluded(index + 1))
                out.end = std::min(out.end, chunks()[index + 1].span.start);
            for (const QRectF& box : out.empty() ? std::vector<QRectF>() : view_.boxes(out))
                painter.fillRect(box, withAlpha(theme().base, 165));
        }
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        if (const auto start = view_.caretBox(chunk.span.start);
            start && chunk.manual && index > 0 && chunks()[index - 1].manual) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme().text);
            painter.drawEllipse(start->topLeft() + QPointF(-1.5, 1), 3.5, 3.5);
        }
        if (const auto box = badgeBox(index)) {
            // A stale verdict is hollow.
            const Judgement judgement = result.review->judgementOf(index);
            const bool stale = hasStaleVerdict(result, index);
            painter.setPen(QPen(colorOf(judgement), 1, stale ? Qt::DashLine : Qt::SolidLine));
            painter.setBrush(stale ? theme().base : colorOf(judgement));
            painter.drawEllipse(box->adjusted(0.5, 0.5, -0.5, -0.5));
            QFont font = view_.textFont();
            font.setPixelSize(std::max(1, qRound(box->height() * 0.7)));
            painter.setFont(font);
            painter.setPen(stale ? colorOf(judgement) : theme().base);
            painter.drawText(*box, Qt::AlignCenter | Qt::TextDontClip, markOf(judgement));
            paintCaption(painter, index);
        }
        painter.restore();
    }

    /// Under the chunk's label in the gutter, unless the next label is there.
    void paintCaption(QPainter& painter, std::size_t index) const {
        const auto start = view_.caretBox(chunks()[index].span.start);
        const auto next = index + 1 < chunks().size() ? view_.caretBox(chunks()[index + 1].span.start) : std::nullopt;
        const QFont font = scaled(view_.textFont(), 0.75);
        const qreal height = QFontMetricsF(font).height();
        if (!start || (next && next->top() < start->center().y() + 1.6 * height))
            return;
        const Judgement judgement = state_.result().review->judgementOf(index);
        painter.setFont(font);
        painter.setPen(colorOf(judgement));
        painter.drawText(QPointF(captionMargin, start->center().y() + 1.4 * height),
                         hasStaleVerdict(state_.result(), index) ? markOf(judgement) + " stale" : labelOf(judgement));
    }

    void add(const QString& text, const QString& tip, Qt::Key key, std::function<void()> run) {
        actions_ << addReviewAction(bench_, text, tip, key, std::move(run), actions_.isEmpty());
        // Elsewhere these keys have other meanings, and the cursor is out of mind.
        actions_.back()->setShortcutContext(Qt::WidgetShortcut);
        view_.addAction(actions_.back());
    }

    /// A cut is made on the chunks in sight, so those must already have the cuts before it.
    bool upToDate() const {
        const auto& shown = state_.result().review;
        return shows() && project_.current()->review.cuts == (shown ? shown->review.cuts : std::vector<ManualCut>());
    }

    void make(const QString& label, const std::optional<ManualCut>& cut, const QString& otherwise) {
        if (!cut)
            bench_.say(otherwise);
        else
            project_.changeReview(label, [&](Review& review) { review.cuts.push_back(*cut); });
    }

    void split(std::size_t offset) {
        if (upToDate())
            make("split", splitAt(state_.result(), offset), "Put the cursor inside a chunk to split it there.");
    }

    void merge(std::size_t chunk) {
        if (upToDate())
            make("merge", mergeWithNext(state_.result(), chunk), "There is no next chunk to merge with.");
    }

    void move(std::size_t chunk, std::size_t offset) {
        if (!upToDate())
            return;
        const auto range = boundaryRange(state_.result(), chunk);
        const bool reachable = range && range->start <= offset && offset <= range->end;
        make("moving a boundary", reachable ? moveBoundary(state_.result(), chunk, offset) : std::nullopt,
             "The boundary cannot move there. Put the cursor inside one of the two chunks beside it.");
    }

    void restore(std::size_t index) {
        if (!upToDate())
            return;
        const Result result = state_.result();
        const Span span = chunks()[index].span;
        std::vector<ManualCut> kept;
        for (std::size_t i = 0; result.review && i < result.review->cuts.size(); ++i) {
            const ManualCut& cut = result.review->review.cuts[i];
            const Span at = result.review->cuts[i].span;
            const std::size_t end = cut.kind == ManualCut::Kind::Split ? at.start : at.end;
            const bool apart = at.start > span.end
                                   ? !trimmed(result.text(), {span.end, at.start}).empty()
                                   : end < span.start && !trimmed(result.text(), {end, span.start}).empty();
            if (at.empty() || apart || !chunks()[index].manual)
                kept.push_back(cut);
        }
        if (kept.size() == project_.current()->review.cuts.size())
            bench_.say("This chunk has no manual cut.");
        else
            project_.changeReview("removing manual cuts", [&](Review& review) { review.cuts = kept; });
    }

    Workbench& bench_;
    State& state_;
    OpenProject& project_;
    TextView& view_;
    QList<QAction*> actions_;
    std::optional<Drag> drag_;
};

} // namespace

void installManualCuts(Workbench& bench) {
    TextView& view = *bench.textView("chunks");
    view.addLayer<CutLayer>(bench, view);
}

} // namespace chunkscope::ui
