#include "ui/widgets/chunks/gutter.h"

#include "core/pipeline/result.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/chunk_index.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace chunkscope::ui {

void paintGutterLabel(QPainter& painter, const QRectF& box, const QFont& font, const Result& result, std::size_t chunk,
                      std::size_t others, bool selected) {
    using Mark = GutterLabel::Mark;
    const FindingSet findings = result.analysis->chunks[chunk].findings;
    paintGutterLabel(painter, box, font,
                     {.chunk = chunk,
                      .size = result.chunks()[chunk].size,
                      .limit = result.recipe.chunk.size,
                      .context = contextSize(result, chunk),
                      .estimated = result.recipe.chunk.unit == Unit::Tokens && result.tokenizer->isEstimate(),
                      .mark = findings.empty()     ? Mark::None
                              : anyGrave(findings) ? Mark::Grave
                                                   : Mark::Doubtful,
                      .others = others,
                      .selected = selected});
}

void paintGutterLabel(QPainter& painter, const QRectF& box, const QFont& font, const GutterLabel& label) {
    const Theme& colors = theme();
    const Theme::Hue& hue = colors.chunk(label.chunk);
    const std::size_t size = label.size;
    const std::size_t limit = label.limit;
    const bool marked = label.mark != GutterLabel::Mark::None;
    const QFontMetricsF metrics(font);
    const qreal mark = qRound(metrics.capHeight()) + 1;
    const qreal baseline = qRound(box.center().y() + metrics.capHeight() / 2 - 2);
    const QRectF meter(box.left(), baseline + 3, box.width() - mark - 5, std::max(3, qRound(mark / 3)));
    if (label.selected)
        painter.fillRect(box.adjusted(-4, 0, 2, 0), hue.fill);

    // A figure that has no room is left out whole; the hover text has them all.
    qreal x = box.left();
    const qreal right = marked ? meter.right() + 3 : box.right();
    const auto write = [&](const QString& text, const QFont& face, const QColor& color) {
        const qreal width = QFontMetricsF(face).horizontalAdvance(text);
        painter.setFont(face);
        painter.setPen(color);
        if (x + width <= right || x == box.left())
            painter.drawText(QPointF(x, baseline), text);
        x += width;
    };
    write('#' + QString::number(label.chunk), scaled(font, 1, true), hue.strong);
    write((label.estimated ? " ~" : " ") + QString::number(size), font, size > limit ? colors.danger : colors.text);
    write(label.others > 0 ? " +" + QString::number(label.others) : '/' + QString::number(limit), scaled(font, 0.92),
          colors.muted);

    const auto part = [&](std::size_t length) {
        const double share = std::min(1.0, static_cast<double>(length) / static_cast<double>(limit));
        return QRectF(meter.topLeft(), QSizeF(qRound(meter.width() * share), meter.height()));
    };
    painter.fillRect(meter, colors.track);
    painter.fillRect(part(size), size > limit ? colors.danger : hue.strong);
    painter.fillRect(part(label.context), colors.muted);
    if (marked)
        paintFindingMark(painter, QRectF(box.right() - mark, baseline - mark + 1, mark, mark),
                         label.mark == GutterLabel::Mark::Grave);
}

void paintParentBracket(QPainter& painter, const QRectF& box, bool starts, bool ends, const QColor& color) {
    constexpr qreal thickness = 2;
    constexpr qreal tick = 6;
    const QRectF line(box.left(), box.top() + (starts ? 1 : 0), thickness,
                      box.height() - (starts ? 1 : 0) - (ends ? 1 : 0));
    painter.fillRect(line, color);
    if (starts)
        painter.fillRect(QRectF(line.left(), line.top(), tick, thickness), color);
    if (ends)
        painter.fillRect(QRectF(line.left(), line.bottom() - thickness, tick, thickness), color);
}

void paintFindingMark(QPainter& painter, const QRectF& box, bool grave) {
    const QColor color = grave ? theme().danger : theme().warning;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(grave ? QBrush(color) : QBrush());
    painter.drawPolygon(QPolygonF({box.bottomLeft(), QPointF(box.center().x(), box.top() + 1), box.bottomRight()}));
    painter.restore();
}

} // namespace chunkscope::ui
