#include "ui/features/tune/heat_map.h"

#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

constexpr int rowHeight = 15;
constexpr int groupGap = 3;
constexpr int headingWidth = 86;

template <class Values, class Matches>
int indexWhere(const Values& values, const Matches& matches) {
    const auto found = std::find_if(values.begin(), values.end(), matches);
    return found == values.end() ? -1 : static_cast<int>(found - values.begin());
}

} // namespace

HeatMap::HeatMap() {
    setObjectName("heat-map");
    describeControl(*this, Tr::tr("Recipes tried"),
                    Tr::tr("Sizes across, strategies and overlaps down. Click a cell to apply it."));
    setFocusPolicy(Qt::StrongFocus);
    setFont(scaled(font(), 0.8));
}

void HeatMap::setTiles(Grid grid, std::vector<Tile> tiles) {
    if (std::exchange(grid_, std::move(grid)) != grid_)
        focus_ = {};
    tiles_ = std::move(tiles);
    if (rows() > 0)
        setFixedHeight(boxAt({0, rows() - 1}).bottom() + 3);
    update();
}

void HeatMap::setCurrent(const ChunkOptions& options) {
    current_ = options;
    update();
}

QPoint HeatMap::cellOf(const ChunkOptions& options) const {
    const int size = indexWhere(grid_.sizes, [&](std::size_t each) { return each == options.size; });
    const int strategy = indexWhere(grid_.strategies, [&](Strategy each) { return each == options.strategy; });
    int overlap = indexWhere(grid_.overlaps, [&](Amount each) { return each == options.overlap; });
    if (overlap < 0)
        overlap = indexWhere(grid_.overlaps,
                             [&](Amount each) { return each.of(options.size) == options.overlap.of(options.size); });
    return std::min({size, strategy, overlap}) < 0
               ? QPoint(-1, -1)
               : QPoint(size, strategy * static_cast<int>(grid_.overlaps.size()) + overlap);
}

QRect HeatMap::boxAt(QPoint cell) const {
    const auto edge = [&](int column) {
        return dp(headingWidth) + (width() - dp(headingWidth) - 1) * column / static_cast<int>(grid_.sizes.size());
    };
    const int top = dp(rowHeight) * (cell.y() + 1) + groupGap * (cell.y() / static_cast<int>(grid_.overlaps.size()));
    return {edge(cell.x()), top, edge(cell.x() + 1) - edge(cell.x()) - 1, dp(rowHeight) - 1};
}

const HeatMap::Tile* HeatMap::tileIn(QPoint cell) const {
    const int index = indexWhere(tiles_, [&](const Tile& tile) { return cellOf(tile.options) == cell; });
    return index < 0 ? nullptr : &tiles_[index];
}

const HeatMap::Tile* HeatMap::tileUnder(QPoint point) const {
    const int index =
        indexWhere(tiles_, [&](const Tile& tile) { return boxOf(tile).adjusted(0, 0, 1, 1).contains(point); });
    return index < 0 ? nullptr : &tiles_[index];
}

void HeatMap::paintHeadings(QPainter& painter) const {
    const int overlaps = static_cast<int>(grid_.overlaps.size());
    painter.setPen(theme().muted);
    painter.drawText(QRect(0, 0, dp(headingWidth) - 4, dp(rowHeight) - 1), Qt::AlignLeft | Qt::AlignVCenter,
                     Tr::tr("overlap \\ size"));
    for (int column = 0; column < static_cast<int>(grid_.sizes.size()); ++column) {
        painter.drawText(boxAt({column, 0}).translated(0, -dp(rowHeight)), Qt::AlignCenter | Qt::TextDontClip,
                         QString::number(grid_.sizes[column]));
        for (int row = 0; row < rows(); ++row)
            painter.fillRect(boxAt({column, row}), withAlpha(theme().track, 140));
    }
    for (int row = 0; row < rows(); ++row) {
        const QRect heading(0, boxAt({0, row}).top(), dp(headingWidth) - 4, dp(rowHeight) - 1);
        painter.setPen(theme().muted);
        painter.drawText(heading, Qt::AlignRight | Qt::AlignVCenter, qs(describe(grid_.overlaps[row % overlaps])));
        painter.setPen(theme().text);
        if (row % overlaps == 0)
            painter.drawText(heading, Qt::AlignVCenter, qs(describe(grid_.strategies[row / overlaps]).name));
    }
}

void HeatMap::paintEvent(QPaintEvent*) {
    if (rows() == 0)
        return;
    QPainter painter(this);
    paintHeadings(painter);
    const auto [least, most] = std::minmax_element(tiles_.begin(), tiles_.end(),
                                                   [](const Tile& a, const Tile& b) { return a.merit < b.merit; });
    for (const Tile& tile : tiles_) {
        const double heat =
            most->merit > least->merit ? (tile.merit - least->merit) / (most->merit - least->merit) : 0.5;
        const QRect box = boxOf(tile);
        painter.fillRect(box, theme().base);
        // Squared, because the differences that matter are among the best. It stops where text is still easy to read.
        painter.fillRect(box,
                         tile.recommended ? theme().text : withAlpha(theme().accent, qRound(15 + 140 * heat * heat)));
        painter.setPen(tile.recommended ? theme().base : theme().text);
        painter.setFont(scaled(font(), 1, tile.tied));
        painter.drawText(box, Qt::AlignCenter, tile.text);
    }
    if (const QPoint cell = cellOf(current_); cell.x() >= 0) {
        painter.setPen(QPen(theme().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(boxAt(cell));
    }
    if (hasFocus()) {
        painter.setPen(QPen(theme().warning, 2, Qt::DotLine));
        painter.drawRect(boxAt(focus_));
    }
}

bool HeatMap::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        if (const Tile* tile = tileUnder(help.pos())) {
            QToolTip::showText(help.globalPos(), plainTip(tile->tip), this, boxOf(*tile));
            return true;
        }
    }
    return QWidget::event(event);
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const Tile* tile = tileUnder(event->pos()); tile && event->button() == Qt::LeftButton) {
        focus_ = cellOf(tile->options);
        picked(ChunkOptions(tile->options));
    }
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    const std::map<int, QPoint> steps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (const auto step = steps.find(key); step != steps.end()) {
        if (QRect(0, 0, static_cast<int>(grid_.sizes.size()), rows()).contains(focus_ + step->second))
            focus_ += step->second;
        const Tile* tile = tileIn(focus_);
        setAccessibleDescription(tile ? tile->tip : Tr::tr("Not measured."));
        update();
    } else if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Space) {
        QWidget::keyPressEvent(event);
    } else if (const Tile* tile = tileIn(focus_)) {
        picked(ChunkOptions(tile->options));
    }
}

} // namespace chunkscope::ui
