#pragma once

#include "core/retrieval/tuning/sweep.h"

#include <QWidget>

namespace chunkscope::ui {

/// A sweep's grid: a row for each strategy and overlap, and a column for each size. The arrow keys move over it.
class HeatMap : public QWidget {
public:
    struct Tile {
        ChunkOptions options;
        /// The higher, the stronger the colour.
        double merit = 0;
        QString text;
        QString tip;
        bool tied = false;
        bool recommended = false;
    };

    HeatMap();

    /// Cells without a tile stay empty.
    void setTiles(Grid grid, std::vector<Tile> tiles);
    const std::vector<Tile>& tiles() const { return tiles_; }
    /// Frames the cell of these options, if there is one.
    void setCurrent(const ChunkOptions& options);
    QRect boxOf(const Tile& tile) const { return boxAt(cellOf(tile.options)); }

    /// Called on a click, Enter or Space.
    std::function<void(const ChunkOptions&)> picked;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rows() const { return static_cast<int>(grid_.strategies.size() * grid_.overlaps.size()); }
    /// Column and row; outside the grid for options that it lacks.
    QPoint cellOf(const ChunkOptions& options) const;
    QRect boxAt(QPoint cell) const;
    const Tile* tileIn(QPoint cell) const;
    const Tile* tileUnder(QPoint point) const;
    void paintHeadings(QPainter& painter) const;

    Grid grid_;
    std::vector<Tile> tiles_;
    ChunkOptions current_;
    QPoint focus_;
};

} // namespace chunkscope::ui
