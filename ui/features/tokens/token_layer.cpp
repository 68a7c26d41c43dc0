#include "ui/features/tokens/token_layer.h"

#include "core/base/utf8.h"
#include "core/measure/pieces/token_stretch.h"
#include "core/text/character_name.h"
#include "core/text/document.h"
#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace chunkscope::ui {

namespace {

/// Encoded beside what is in sight, so that scrolling a little needs nothing new.
constexpr std::size_t marginBytes = 2000;
/// Separates what is encoded well within a frame from a word so long that it needs a job.
constexpr std::size_t instantReach = 4000;

/// Where a character is drawn. One that takes no room there, such as a line's end, is given a little.
std::optional<QRectF> cellOf(const TextView& view, std::size_t offset) {
    const auto [point, size] = decodeAt(view.text(), offset);
    if (const auto boxes = view.boxes({offset, offset + size}); !boxes.empty())
        return boxes.front();
    const auto caret = view.caretBox(offset);
    if (!caret)
        return std::nullopt;
    const int width = point == '\n' ? 11 : isSpace(point) ? 4 : 0;
    return caret->adjusted(0, 0, qRound(dp(width) * view.zoom()), 0);
}

/// A span's boxes, with cells for its newlines and for a first space at which the line wraps.
std::vector<QRectF> boxesWithLineEnds(const TextView& view, Span span) {
    std::vector<QRectF> boxes = view.boxes(span);
    const bool mayWrap = boxes.empty() || boxes.front().left() <= view.textColumn().left();
    const Span visible = view.visibleSpan();
    for (std::size_t at = std::max(span.start, visible.start); at < std::min(span.end, visible.end); ++at)
        if (view.text()[at] == '\n' || (view.text()[at] == ' ' && at == span.start && mayWrap))
            boxes.push_back(cellOf(view, at).value_or(QRectF()));
    return boxes;
}

void drawMark(QPainter& painter, char32_t point, QRectF cell, qreal unit) {
    const QPointF middle = cell.center() + QPointF(0, unit / 2);
    const auto drawPath = [&](const QPolygonF& points) {
        painter.drawPolyline(QTransform::fromScale(unit, unit).map(points).translated(middle));
    };
    const bool usual = point == ' ' || point == '\n' || point == '\t';
    const QColor color = usual ? withAlpha(theme().muted, 200) : theme().danger;
    painter.setPen(QPen(color, unit));
    painter.setBrush(point == ' ' ? QBrush(color) : Qt::NoBrush);
    if (point == ' ') {
        painter.drawEllipse(middle, unit / 2, unit / 2);
    } else if (point == '\n') {
        drawPath({{3, -4}, {3, 1}, {-3, 1}, {-1, -1}, {-1, 3}, {-3, 1}});
    } else if (point == '\t') {
        drawPath({{-3, 0}, {3, 0}, {1, -2}, {1, 2}, {3, 0}});
    } else if (isSpace(point)) {
        painter.drawEllipse(middle, 2 * unit, 2 * unit);
    } else {
        // Between two letters, with a head that can be seen from afar.
        painter.drawLine(QPointF(cell.left(), cell.top()), cell.bottomLeft());
        painter.setBrush(color);
        painter.drawEllipse(cell.topLeft() + QPointF(0, 2 * unit), 1.5 * unit, 1.5 * unit);
    }
}

} // namespace

Span wholeCharacters(std::string_view text, Span span) {
    span.start = codePointStart(text, span.start);
    while (span.end < text.size() && isContinuation(text[span.end]))
        ++span.end;
    return span;
}

TokenLayer::TokenLayer(TextView& view) : view_(view) {
    QObject::connect(&view, &TextView::viewChanged, &encoding_, [this] { encodeInSight(); });
}

void TokenLayer::setText(CountedText text) {
    text_ = std::move(text);
    encoding_.cancel();
    take({}, {});
    encodeInSight();
}

void TokenLayer::setMarksShown(bool shown) {
    marksShown_ = shown;
    view_.viewport()->update();
}

void TokenLayer::encodeInSight() {
    const Span visible = view_.visibleSpan();
    if (!text_.tokenizer || text_.document != view_.document() || stretch_.contains(visible))
        return;
    const std::string_view text = view_.text();
    const Span stretch = wholeCharacters(
        text, {visible.start - std::min(visible.start, marginBytes), std::min(text.size(), visible.end + marginBytes)});
    if (auto tokens = tokensIn(*text_.tokenizer, text, stretch, instantReach)) {
        encoding_.cancel();
        return take(stretch, std::move(*tokens));
    }
    encoding_.queue([this, counted = text_, stretch](const Work& work) {
        auto tokens = tokensIn(*counted.tokenizer, counted.document->text, stretch, SIZE_MAX, work);
        return [this, stretch, tokens = std::move(*tokens)] { take(stretch, tokens); };
    });
}

void TokenLayer::take(Span stretch, std::vector<Token> tokens) {
    stretch_ = stretch;
    tokens_ = std::move(tokens);
    firstNumber_ = tokens_.empty() ? 0 : text_.tokens->position(codePointStart(view_.text(), tokens_[0].span.start));
    view_.viewport()->update();
    changed();
}

std::span<const Token> TokenLayer::tokensOver(Span span) const {
    if (text_.document != view_.document())
        return {};
    const auto last = std::partition_point(tokens_.begin(), tokens_.end(),
                                           [&](const Token& token) { return token.span.start < span.end; });
    return {
        std::partition_point(tokens_.begin(), last, [&](const Token& token) { return token.span.end <= span.start; }),
        last};
}

void TokenLayer::paintUnder(QPainter& painter, const TextView& view) {
    const std::string_view text = view.text();
    for (const Token& token : tokensOver(view.visibleSpan())) {
        const QColor color = theme().chunk(numberOf(token)).selected;
        Span rest = wholeCharacters(text, token.span);
        // Tokens that share a character divide its height: each later one paints over the lower part.
        const Span first = wholeCharacters(text, {rest.start, rest.start + 1});
        const std::span<const Token> sharers = tokensOver(first);
        if (sharers.size() > 1 && &token > sharers.data()) {
            const qreal above = static_cast<qreal>(&token - sharers.data()) / static_cast<qreal>(sharers.size());
            if (const auto cell = cellOf(view, first.start))
                painter.fillRect(cell->adjusted(0, cell->height() * above, 0, 0), color);
            rest.start = first.end;
        }
        for (const QRectF& box : boxesWithLineEnds(view, rest))
            painter.fillRect(box, color);
    }
}

void TokenLayer::paintOver(QPainter& painter, const TextView& view) {
    if (!marksShown_)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const Span visible = view.visibleSpan();
    for (std::size_t at = visible.start; at < visible.end;) {
        const auto [point, size] = decodeAt(view.text(), at);
        if (isSpace(point) || isInvisible(point))
            if (const auto cell = cellOf(view, at))
                drawMark(painter, point, *cell, view.zoom() * dp(100) / 100);
        at += size;
    }
}

QString TokenLayer::describe(std::size_t offset) const {
    const std::string_view text = view_.text();
    if (offset >= text.size() || text_.document != view_.document() || !stretch_.contains(offset))
        return {};
    const auto [point, size] = decodeAt(text, offset);
    QStringList lines;
    for (const Token& token : tokensOver({offset, offset + size}))
        lines << describeToken(text, token);
    if (lines.isEmpty())
        lines << Tr::tr("The tokenizer drops this character, so it is in no token.");
    if (isInvisible(point) || (isSpace(point) && point != ' '))
        lines << qs(characterName(point));
    return lines.join('\n');
}

QString TokenLayer::hoverText(const TextHit& hit, const TextView& view) {
    // What has no width is found by its mark.
    const std::string_view text = view.text();
    const std::size_t before = hit.caret > 0 ? codePointStart(text, hit.caret - 1) : 0;
    for (const std::size_t at : {hit.caret, before}) {
        if (at >= text.size() || (text[at] != '\n' && !isInvisible(decodeAt(text, at).point)))
            continue;
        if (const auto cell = cellOf(view, at); cell && cell->adjusted(-2, 0, 2, 0).contains(hit.point))
            return describe(at);
    }
    return hit.onText ? describe(hit.character) : QString();
}

} // namespace chunkscope::ui
