#include "ui/features/tune/sweep/sweep_chart.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <array>

namespace chunkscope::ui {

namespace {

/// In pixels, as for `dp`.
constexpr int legendWidth = 122;
constexpr int plotTop = 20;
constexpr int clickReach = 12;

/// Okabe and Ito's colours, which nearly all colour vision tells apart.
QColor seriesColor(std::size_t index) {
    constexpr std::array<QRgb, 7> colors{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x7F7F7F};
    const QColor color(colors.at(index % colors.size()));
    return theme().dark ? color.lighter(130) : color;
}

} // namespace

SweepChart::SweepChart() {
    setObjectName("sweep-chart");
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setMinimumHeight(dp(150));
    setFont(scaled(font(), 0.88));
    describeControl(*this, Tr::tr("Chart of recall"), Tr::tr("Click a point to apply its recipe."));
}

void SweepChart::setChart(Chart chart) {
    chart_ = std::move(chart);
    pointed_ = nullptr;
    points_.clear();
    for (const ChartSeries& series : chart_.series)
        for (const ChartPoint& point : series.points)
            points_.push_back(&point);
    if (chart_.current)
        points_.push_back(&*chart_.current);
    update();
}

void SweepChart::setCurrent(const ChunkOptions& options) {
    current_ = options;
    update();
}

int SweepChart::legendRows() const {
    const int line = fontMetrics().height() + dp(2);
    return std::max(1, (height() - dp(plotTop) + line / 2) / line);
}

int SweepChart::legendColumns() const {
    const bool hasHollow =
        std::ranges::any_of(points_, [](auto* point) { return point->isEstimate || point->isTruncated; });
    const int entries = static_cast<int>(chart_.series.size()) + (hasHollow ? 1 : 0) + (chart_.hasLines ? 1 : 0);
    return std::max(1, (entries + legendRows() - 1) / legendRows());
}

QRectF SweepChart::plot() const {
    return QRectF(rect()).adjusted(dp(46), dp(plotTop), -dp(legendWidth) * legendColumns() - dp(22), -dp(38));
}

QPointF SweepChart::placeOf(double x, double recall) const {
    const QRectF box = plot();
    return {box.left() + box.width() * chart_.xShare(x),
            box.bottom() - box.height() * std::clamp(chart_.yShare(recall), 0.0, 1.0)};
}

const ChartPoint* SweepChart::pointNear(QPointF place) const {
    // Of points that lie on each other, the recommended one is drawn on top.
    const auto distance = [&](const ChartPoint* point) {
        return QLineF(place, placeOf(*point)).length() - (point->isRecommended ? 1 : 0);
    };
    const auto nearest = std::ranges::min_element(points_, {}, distance);
    return nearest != points_.end() && distance(*nearest) <= dp(clickReach) ? *nearest : nullptr;
}

void SweepChart::paintAxes(QPainter& painter) const {
    const QRectF box = plot();
    const double line = fontMetrics().height();
    for (const ChartTick& tick : chart_.yTicks) {
        const double y = box.bottom() - box.height() * chart_.yShare(tick.value);
        painter.setPen(theme().track);
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - line / 2, box.left() - dp(8), line), Qt::AlignRight, qs(tick.label));
    }
    for (const ChartTick& tick : chart_.xTicks)
        painter.drawText(QRectF(placeOf(tick.value, 0).x() - dp(40), box.bottom() + dp(4), dp(80), line),
                         Qt::AlignHCenter, qs(tick.label));
    painter.drawText(QRectF(box.left(), box.bottom() + dp(4) + line, box.width(), line), Qt::AlignHCenter,
                     qs(chart_.xTitle));
}

void SweepChart::paintSeries(QPainter& painter, std::size_t index) const {
    const std::vector<ChartPoint>& points = chart_.series[index].points;
    const QColor color = seriesColor(index);
    const bool banded = index == chart_.banded;
    QPolygonF line;
    QPolygonF band;
    for (const ChartPoint& point : points) {
        line << placeOf(point);
        band << placeOf(point.x, point.recall.high);
        band.prepend(placeOf(point.x, point.recall.low));
    }
    if (chart_.hasLines) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(color, banded ? 34 : 0));
        painter.drawPolygon(band);
        painter.setPen(QPen(withAlpha(color, banded ? 255 : 170), banded ? 2.4 : 1.3));
        painter.drawPolyline(line);
    }
    painter.setPen(QPen(color, 1.2));
    for (const ChartPoint& point : points) {
        painter.setBrush(point.isEstimate || point.isTruncated ? theme().base : color);
        painter.drawEllipse(placeOf(point), dp(3), dp(3));
    }
}

void SweepChart::paintLegend(QPainter& painter) const {
    const double line = fontMetrics().height() + dp(2);
    QPointF place(width() - dp(legendWidth) * legendColumns(), plot().top());
    int entries = 0;
    const auto addEntry = [&](const QColor& color, const QColor& fill, const QString& name) {
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(fill);
        painter.drawEllipse(place + QPointF(dp(4), 0), dp(3), dp(3));
        painter.setPen(theme().text);
        painter.drawText(QRectF(place.x() + dp(12), place.y() - line / 2, dp(legendWidth), line), Qt::AlignVCenter,
                         name);
        place = ++entries % legendRows() == 0 ? QPointF(place.x() + dp(legendWidth), plot().top())
                                              : place + QPointF(0, line);
    };
    for (std::size_t index = 0; index < chart_.series.size(); ++index)
        addEntry(seriesColor(index), seriesColor(index), qs(chart_.series[index].name));
    if (std::ranges::any_of(points_, &ChartPoint::isEstimate))
        addEntry(theme().muted, theme().base, Tr::tr("an estimate"));
    else if (std::ranges::any_of(points_, &ChartPoint::isTruncated))
        addEntry(theme().muted, theme().base, Tr::tr("truncated"));
    if (chart_.hasLines) {
        painter.fillRect(QRectF(place - QPointF(0, dp(4)), QSizeF(dp(9), dp(9))),
                         withAlpha(seriesColor(chart_.banded), 60));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(place.x() + dp(12), place.y() - line / 2, dp(legendWidth), line), Qt::AlignVCenter,
                         Tr::tr("95% interval"));
    }
}

void SweepChart::paintMarks(QPainter& painter) const {
    painter.setFont(scaled(font(), 1, true));
    for (const ChartPoint* point : points_) {
        const bool yours = cutsAlike(point->options, current_);
        if (!yours && !point->isRecommended && point != pointed_)
            continue;
        const QPointF place = placeOf(*point);
        painter.setPen(QPen(point->isRecommended && !yours ? theme().accent : theme().text, 1.6));
        painter.setBrush(point->isRecommended ? QBrush(theme().accent) : yours ? QBrush(theme().base) : Qt::NoBrush);
        painter.drawEllipse(place, dp(6), dp(6));
        if (!yours && !point->isRecommended)
            continue;
        // The two labels go to different sides, so that they stay apart when their points are close.
        const QString label = !point->isRecommended ? Tr::tr("Yours")
                              : yours               ? Tr::tr("Recommended, and yours")
                                                    : Tr::tr("Recommended");
        QRectF box(QPointF(), QSizeF(painter.fontMetrics().size(0, label)) + QSizeF(dp(6), 0));
        box.moveCenter(place + QPointF(0, point->isRecommended ? -dp(15) : dp(15)));
        box.moveLeft(std::max(plot().left(), std::min(box.left(), plot().right() - box.width() + dp(12))));
        painter.fillRect(box, withAlpha(theme().base, 200));
        painter.setPen(theme().text);
        painter.drawText(box, Qt::AlignCenter, label);
    }
}

void SweepChart::paintEvent(QPaintEvent*) {
    if (chart_.series.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    for (std::size_t index = 0; index < chart_.series.size(); ++index)
        if (index != chart_.banded)
            paintSeries(painter, index);
    paintSeries(painter, chart_.banded);
    paintLegend(painter);
    paintMarks(painter);
}

bool SweepChart::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip)
        if (const auto* help = static_cast<QHelpEvent*>(event); const ChartPoint* point = pointNear(help->pos())) {
            QToolTip::showText(help->globalPos(), plainTip(qs(point->tooltip)), this);
            return true;
        }
    return QWidget::event(event);
}

void SweepChart::mouseMoveEvent(QMouseEvent* event) {
    pointed_ = pointNear(event->position());
    setCursor(pointed_ != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void SweepChart::mousePressEvent(QMouseEvent* event) {
    if (const ChartPoint* point = pointNear(event->position()); point != nullptr && event->button() == Qt::LeftButton)
        picked(ChunkOptions(point->options));
}

void SweepChart::keyPressEvent(QKeyEvent* event) {
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step != 0 && !points_.empty()) {
        const auto at = std::ranges::find(points_, pointed_) - points_.begin();
        pointed_ = points_[pointed_ == nullptr ? 0 : (at + step + std::ssize(points_)) % std::ssize(points_)];
        QToolTip::showText(mapToGlobal(placeOf(*pointed_).toPoint()), plainTip(qs(pointed_->tooltip)), this);
        update();
    } else if (pointed_ != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space)) {
        picked(ChunkOptions(pointed_->options));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace chunkscope::ui
