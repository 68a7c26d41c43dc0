#include "ui/features/cleaning/redline_layer.h"

#include "core/base/utf8.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>
#include <array>

namespace chunkscope::ui {

namespace {

constexpr int gutterMargin = 12;
/// What a character without width is given, so that it can be seen and pointed at.
constexpr qreal tickWidth = 3;
/// A mark can have an edit for each character of a book; its first ones tell what happened.
constexpr std::size_t editsExplained = 2000;
constexpr std::size_t charactersQuoted = 60;

/// The text in quotation marks, with names for what cannot be seen.
QString quoted(std::string_view text) {
    QString shown;
    std::size_t at = 0;
    for (std::size_t count = 0; at < text.size() && count < charactersQuoted; ++count) {
        const auto [point, size] = decodeAt(text, at);
        if (point == '\n' || point == '\t')
            shown += point == '\n' ? u'¶' : u'→';
        else if (point != ' ' && (isSpace(point) || !QChar::isPrint(point)))
            shown += "‹U+" + QString::number(point, 16).toUpper().rightJustified(4, '0') + "›";
        else
            shown += qs(text.substr(at, size));
        at += size;
    }
    return "“" + shown + (at < text.size() ? "…”" : "”");
}

} // namespace

const Document& MarkedText::document(Redline::Text text) const {
    return text == Redline::Text::Marked      ? redline.document()
           : text == Redline::Text::Extracted ? *extracted
                                              : cleaned->document;
}

QString MarkedText::changeOf(const Redline::Mark& mark) const {
    const QString removed = quoted(mark.removed.of(redline.document().text));
    const QString inserted = quoted(mark.inserted.of(redline.document().text));
    return mark.inserted.empty()  ? Tr::tr("Removed %1").arg(removed)
           : mark.removed.empty() ? Tr::tr("Added %1").arg(inserted)
                                  : Tr::tr("%1 became %2").arg(removed, inserted);
}

QStringList MarkedText::reasonsFor(const Redline::Mark& mark) const {
    QStringList reasons;
    std::vector<const char*> seen;
    for (std::size_t i = mark.edits.start; i < std::min(mark.edits.end, mark.edits.start + editsExplained); ++i) {
        const AppliedEdit edit = cleaned->edits[i];
        if (std::count(seen.begin(), seen.end(), edit.reason.data()) > 0)
            continue;
        seen.push_back(edit.reason.data());
        reasons.insert(edit.rule == mark.rule ? 0 : reasons.size(),
                       qs(describe(edit.rule).label) + ": " + qs(edit.reason));
    }
    return reasons;
}

QColor ruleColor(Rule rule) {
    // The rules take these in turn. Those that often meet on a page are far apart.
    constexpr std::array hues{120, 200, 25, 160, 285, 330, 175, 250, 215, 265, 305, 135, 80, 45, 355, 100, 235};
    return QColor::fromHsl(hues[static_cast<std::size_t>(rule) % hues.size()], 190, theme().dark ? 170 : 98);
}

void RedlineLayer::setText(std::shared_ptr<const MarkedText> text, Redline::Text shown) {
    text_ = std::move(text);
    shown_ = shown;
    setCurrent({});
}

void RedlineLayer::setRule(std::optional<Rule> rule) {
    rule_ = rule;
    view_.viewport()->update();
}

void RedlineLayer::setCurrent(std::optional<std::size_t> mark) {
    current_ = mark;
    view_.viewport()->update();
}

QColor RedlineLayer::colorOf(const Redline::Mark& mark) const {
    return isChosen(mark) ? ruleColor(rule_.value_or(mark.rule)) : theme().muted;
}

void RedlineLayer::addPieces(const Redline::Mark& mark, Span whole, bool inserted, std::vector<Piece>& pieces) const {
    const Span visible = view_.visibleSpan();
    const Span span{std::max(whole.start, visible.start), std::min(whole.end, visible.end)};
    // Side by side, a tick shows where the other side has something that this one lacks.
    if (span.empty() && (shown_ == Redline::Text::Marked || !whole.empty()))
        return;
    const std::size_t before = pieces.size();
    for (const QRectF& box : view_.boxes(span))
        pieces.push_back({&mark, box, inserted});
    const std::string_view text = view_.text().substr(0, span.end);
    for (std::size_t at = text.find('\n', span.start); at < span.end; at = text.find('\n', at + 1))
        if (const auto box = view_.caretBox(at))
            pieces.push_back({&mark, box->adjusted(0, 0, box->height() / 2, 0), inserted, true});
    if (const auto box = view_.caretBox(span.start); box && pieces.size() == before)
        pieces.push_back({&mark, box->adjusted(-tickWidth / 2, 0, tickWidth / 2, 0), inserted});
}

std::vector<RedlineLayer::Piece> RedlineLayer::pieces() const {
    std::vector<Piece> all;
    if (!text_ || view_.document().get() != &text_->document(shown_))
        return all;
    for (const Redline::Mark& mark : text_->redline.marksIn(view_.visibleSpan(), shown_)) {
        if (shown_ == Redline::Text::Marked) {
            addPieces(mark, mark.removed, false, all);
            addPieces(mark, mark.inserted, true, all);
        } else {
            addPieces(mark, mark.in(shown_), shown_ == Redline::Text::Cleaned, all);
        }
    }
    return all;
}

void RedlineLayer::paintUnder(QPainter& painter, const TextView&) {
    const std::vector<Piece> all = pieces();
    for (const Piece& piece : all) {
        const int alpha = !isChosen(*piece.mark) ? 16 : piece.inserted ? 60 : 44;
        painter.fillRect(piece.box,
                         withAlpha(colorOf(*piece.mark), piece.box.width() <= tickWidth ? 4 * alpha : alpha));
    }
    if (shown_ != Redline::Text::Cleaned)
        paintGutter(painter, all);
}

void RedlineLayer::paintGutter(QPainter& painter, const std::vector<Piece>& pieces) const {
    struct Line {
        QRectF box;
        std::vector<Rule> rules;
    };
    std::map<qreal, Line> lines;
    for (const Piece& piece : pieces) {
        if (!isChosen(*piece.mark))
            continue;
        Line& line = lines.try_emplace(piece.box.top(), Line{piece.box}).first->second;
        if (const Rule rule = rule_.value_or(piece.mark->rule); std::ranges::count(line.rules, rule) == 0)
            line.rules.push_back(rule);
    }
    painter.setFont(scaled(view_.textFont(), 0.76));
    const qreal right = view_.textColumn().left() - gutterMargin;
    const Line* above = nullptr;
    for (const auto& [top, line] : lines) {
        const QColor color = ruleColor(line.rules.front());
        painter.fillRect(QRectF(right, top - 1, 3, line.box.height() + 2), color);
        // A stretch of lines with the same rules is named once.
        const bool goesOn = above != nullptr && above->rules == line.rules && top - above->box.bottom() <= 3;
        above = &line;
        if (goesOn)
            continue;
        const QString others = line.rules.size() > 1 ? " +" + number(line.rules.size() - 1) : QString();
        painter.setPen(color);
        const QFontMetricsF metrics(painter.font());
        const QString name = metrics.elidedText(qs(describe(line.rules.front()).label), Qt::ElideRight,
                                                right - 10 - metrics.horizontalAdvance(others));
        painter.drawText(QRectF(0, top, right - 6, line.box.height()), Qt::AlignRight | Qt::AlignVCenter,
                         name + others);
    }
}

void RedlineLayer::paintOver(QPainter& painter, const TextView&) {
    painter.setFont(scaled(view_.textFont(), 0.85));
    std::map<qreal, QRectF> frames;
    for (const Piece& piece : pieces()) {
        const QColor color = colorOf(*piece.mark);
        const QRectF& box = piece.box;
        painter.setPen(color);
        if (piece.lineEnd)
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, "¶");
        if (piece.inserted && box.width() > tickWidth) {
            painter.fillRect(QRectF(box.left(), box.bottom() - 2, box.width(), 2), color);
        } else if (!piece.inserted && box.width() > tickWidth) {
            painter.fillRect(box, withAlpha(theme().base, 70));
            painter.fillRect(QRectF(box.left(), qRound(box.center().y()) + 1, box.width(), 1), color);
        }
        if (current_ && piece.mark == &text_->redline.marks()[*current_])
            frames[box.top()] |= box;
    }
    painter.setPen(theme().text);
    for (const auto& [top, frame] : frames)
        painter.drawRect(frame.adjusted(-1.5, -0.5, 0.5, 0.5));
}

QString RedlineLayer::hoverText(const TextHit& hit, const TextView&) {
    QStringList inGutter;
    for (const Piece& piece : pieces()) {
        const Redline::Mark& mark = *piece.mark;
        if (hit.inGutter && isChosen(mark) && piece.box.top() <= hit.point.y() && hit.point.y() <= piece.box.bottom())
            inGutter << text_->reasonsFor(mark);
        if (piece.box.adjusted(-2, 0, 2, 0).contains(hit.point))
            return text_->reasonsFor(mark).join('\n') + '\n' + text_->changeOf(mark);
    }
    inGutter.removeDuplicates();
    return inGutter.join('\n');
}

} // namespace chunkscope::ui
