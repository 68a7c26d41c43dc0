#pragma once

#include "core/retrieval/tuning/charts.h"

#include <QWidget>

namespace chunkscope::ui {

/// Draws a chart of recall: a line or a cloud of points for each strategy, and the 95% interval of one as a band. A
/// click on a point picks its recipe, as do the arrow keys with Enter.
class SweepChart : public QWidget {
public:
    SweepChart();

    void setChart(Chart chart);
    /// Marks the point of these options as the user's own.
    void setCurrent(const ChunkOptions& options);

    /// All points, series by series.
    const std::vector<const ChartPoint*>& points() const { return points_; }
    QPointF placeOf(const ChartPoint& point) const { return placeOf(point.x, point.recall.mean); }

    std::function<void(const ChunkOptions&)> picked;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A low chart, as in a presentation, has its legend in several columns.
    int legendRows() const;
    int legendColumns() const;
    QRectF plot() const;
    QPointF placeOf(double x, double recall) const;
    const ChartPoint* pointNear(QPointF place) const;
    void paintAxes(QPainter& painter) const;
    void paintSeries(QPainter& painter, std::size_t index) const;
    void paintLegend(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;

    Chart chart_;
    std::vector<const ChartPoint*> points_;
    ChunkOptions current_;
    /// The point under the mouse, or the one that the keys have gone to.
    const ChartPoint* pointed_ = nullptr;
};

} // namespace chunkscope::ui
