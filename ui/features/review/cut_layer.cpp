#include "ui/features/review/review.h"

#include "core/base/utf8.h"
#include "core/review/manual_cuts.h"
#include "ui/features/review/review_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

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
    CutLayer(Shell& shell, TextView& view)
        : shell_(shell), session_(shell.session()), project_(session_.project()), view_(view) {
        add(Tr::tr("&Split at Cursor"), Tr::tr("Starts a new chunk at the cursor in the text."), Qt::Key_S,
            [this] { split(view_.caret()); });
        add(Tr::tr("&Merge with Next"), Tr::tr("Makes one chunk of the selected one and the next."), Qt::Key_M,
            [this] { merge(*session_.selected()); });
        add(Tr::tr("S&tart Chunk at Cursor"), Tr::tr("Moves the boundary before the selected chunk to the cursor."),
            Qt::Key_BracketLeft, [this] { move(*session_.selected(), view_.caret()); });
        add(Tr::tr("&End Chunk at Cursor"), Tr::tr("Moves the boundary after the selected chunk to the cursor."),
            Qt::Key_BracketRight, [this] { move(*session_.selected() + 1, view_.caret()); });
        add(Tr::tr("Remove Manual &Cuts Here"), Tr::tr("Gives the selected chunk back to the recipe."), Qt::Key_R,
            [this] { restore(*session_.selected()); });
        const auto enable = [this] {
            for (QAction* action : actions_)
                action->setEnabled(shows());
        };
        enable();
        QObject::connect(&session_, &Session::selectionChanged, &view, enable);
        QObject::connect(&project_, &OpenProject::replaced, &view, enable);
        QObject::connect(&session_, &Session::resultChanged, &view, [this] {
            if (drag_ && drag_->chunks != session_.result().chunks())
                drag_.reset();
        });
    }

    void paintOver(QPainter& painter, const TextView& view) override {
        if (!shows())
            return;
        const auto [first, last] = chunksInSight();
        for (std::size_t chunk = first; chunk < last && session_.result().review; ++chunk)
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
            return Tr::tr("Drag to move the boundary between #%1 and #%2.").arg(*chunk - 1).arg(*chunk);
        if (!shows() || hit.onText || hit.inGutter)
            return {};
        const auto [first, last] = chunksInSight();
        for (std::size_t chunk = first; chunk < last; ++chunk)
            if (const auto box = badgeBox(chunk); box && box->contains(hit.point))
                return verdictLines(session_.result(), chunk);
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
                session_.select(drag.chunk, Session::Reveal::No);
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
        session_.select(chunk, Session::Reveal::No);
        for (const ActionId id : {ActionId::Accept, ActionId::Flag, ActionId::Exclude})
            menu.addAction(&shell_.menus().action(id));
        menu.addSeparator();
        const std::size_t offset = nearestWordStart(view.text(), hit.caret);
        menu.addAction(Tr::tr("Split Here"), &view, [this, offset] { split(offset); });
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

    const std::vector<Chunk>& chunks() const { return session_.result().chunks(); }

    bool shows() const {
        return session_.selected() && project_.current() != nullptr &&
               view_.text().size() == session_.result().text().size();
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
                boundaryRange(session_.result(), chunk))
                return chunk;
        return std::nullopt;
    }

    void follow(const TextHit& hit, bool freely) {
        if (!drag_->offset && (hit.point - drag_->from).manhattanLength() < QApplication::startDragDistance())
            return;
        const int y = qRound(hit.point.y());
        view_.scrollBy(y - std::clamp(y, 0, view_.viewport()->height()));
        const Result& result = session_.result();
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
        shell_.say(QString("#%1: %2. #%3: %4.")
                       .arg(QString::number(chunk - 1), sizeOf(chunk - 1, {chunks()[chunk - 1].span.start, offset}),
                            QString::number(chunk), sizeOf(chunk, {offset, chunks()[chunk].span.end})));
    }

    /// Right of the text, on the chunk's first line in sight.
    std::optional<QRectF> badgeBox(std::size_t chunk) const {
        const auto& review = session_.result().review;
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
        const Result& result = session_.result();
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
        const Judgement judgement = session_.result().review->judgementOf(index);
        painter.setFont(font);
        painter.setPen(colorOf(judgement));
        painter.drawText(QPointF(captionMargin, start->center().y() + 1.4 * height),
                         hasStaleVerdict(session_.result(), index) ? Tr::tr("%1 stale").arg(markOf(judgement))
                                                                   : labelOf(judgement));
    }

    void add(const QString& text, const QString& tip, Qt::Key key, std::function<void()> run) {
        actions_ << shell_.menus().add(Menu::Review, 200 + static_cast<int>(actions_.size()), text, tip, key,
                                       std::move(run));
        // Elsewhere these keys have other meanings, and the cursor is out of mind.
        actions_.back()->setShortcutContext(Qt::WidgetShortcut);
        view_.addAction(actions_.back());
    }

    /// A cut is made on the chunks in sight, so those must already have the cuts before it.
    bool upToDate() const {
        const auto& shown = session_.result().review;
        return shows() && project_.current()->review.cuts == (shown ? shown->review.cuts : std::vector<ManualCut>());
    }

    void make(const QString& label, const std::optional<ManualCut>& cut, const QString& otherwise) {
        if (!cut)
            shell_.say(otherwise);
        else
            project_.changeReview(label, [&](Review& review) { review.cuts.push_back(*cut); });
    }

    void split(std::size_t offset) {
        if (upToDate())
            make(Tr::tr("split"), splitAt(session_.result(), offset),
                 Tr::tr("Put the cursor inside a chunk to split it there."));
    }

    void merge(std::size_t chunk) {
        if (upToDate())
            make(Tr::tr("merge"), mergeWithNext(session_.result(), chunk),
                 Tr::tr("There is no next chunk to merge with."));
    }

    void move(std::size_t chunk, std::size_t offset) {
        if (!upToDate())
            return;
        const auto range = boundaryRange(session_.result(), chunk);
        const bool reachable = range && range->start <= offset && offset <= range->end;
        make(Tr::tr("moving a boundary"), reachable ? moveBoundary(session_.result(), chunk, offset) : std::nullopt,
             Tr::tr("The boundary cannot move there. Put the cursor inside one of the two chunks beside it."));
    }

    void restore(std::size_t index) {
        if (!upToDate())
            return;
        const Result result = session_.result();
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
            shell_.say(Tr::tr("This chunk has no manual cut."));
        else
            project_.changeReview(Tr::tr("removing manual cuts"), [&](Review& review) { review.cuts = kept; });
    }

    Shell& shell_;
    Session& session_;
    OpenProject& project_;
    TextView& view_;
    QList<QAction*> actions_;
    std::optional<Drag> drag_;
};

} // namespace

void installManualCuts(Shell& shell) {
    TextView& view = *shell.views().textOf(chunksView);
    view.addLayer<CutLayer>(shell, view);
}

} // namespace chunkscope::ui
