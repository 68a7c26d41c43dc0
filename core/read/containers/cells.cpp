#include "core/read/containers/cells.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <algorithm>
#include <set>

namespace chunkscope::containers {

namespace {

/// A store's blocks double in size between these two, so that a small table stays small.
constexpr std::size_t smallestBlock = 256;
constexpr std::size_t largestBlock = 1U << 20U;

constexpr auto readsBefore = [](const auto& a, const auto& b) {
    return a.row != b.row ? a.row < b.row : a.column < b.column;
};

} // namespace

const char* TextStore::add(std::string_view text) {
    const std::size_t capacity = blocks_.empty() ? 0 : blocks_.front().capacity();
    if (blocks_.empty() || blocks_.front().size() + text.size() >= capacity)
        blocks_.emplace_front().reserve(
            std::max(std::clamp(2 * capacity, smallestBlock, largestBlock), text.size() + 1));
    std::string& block = blocks_.front();
    const std::size_t start = block.size();
    block.append(text).push_back('\0');
    return block.data() + start;
}

Merge GridShape::extentOf(const Cell& cell) const {
    const auto found = std::lower_bound(merges.begin(), merges.end(), cell, readsBefore);
    return found != merges.end() && !readsBefore(cell, *found) ? *found : Merge{cell.row, cell.column};
}

void Grid::add(std::size_t row, std::size_t column, std::string_view text) {
    text = trimmed(text);
    if (!text.empty())
        cells.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column), texts.add(text)});
}

Cells Grid::sorted() {
    if (!std::is_sorted(cells.begin(), cells.end(), readsBefore))
        std::stable_sort(cells.begin(), cells.end(), readsBefore);
    const auto samePlace = [](const Cell& a, const Cell& b) { return a.row == b.row && a.column == b.column; };
    cells.erase(std::unique(cells.begin(), cells.end(), samePlace), cells.end());
    std::sort(shape.merges.begin(), shape.merges.end(), readsBefore);
    return cells;
}

Cells firstRow(Cells cells) {
    std::size_t end = 0;
    while (end < cells.size() && cells[end].row == cells.front().row)
        ++end;
    return cells.first(end);
}

std::vector<Cells> firstRows(Cells cells, std::size_t most) {
    std::vector<Cells> rows;
    for (; !cells.empty() && rows.size() < most; cells = cells.subspan(rows.back().size()))
        rows.push_back(firstRow(cells));
    return rows;
}

std::vector<std::uint32_t> columnsOf(Cells cells) {
    std::set<std::uint32_t> columns;
    // Most cells are in the column after that of the cell before, which spares the search.
    auto expected = columns.end();
    for (const Cell& cell : cells)
        expected = std::next(expected != columns.end() && *expected == cell.column ? expected
                                                                                   : columns.insert(cell.column).first);
    return {columns.begin(), columns.end()};
}

bool isFigure(const Cell& cell) {
    const std::string_view text = cell.text();
    return std::count_if(text.begin(), text.end(), isAsciiDigit) >
           std::count_if(text.begin(), text.end(), isAsciiLetter);
}

bool hasFigure(Cells row) {
    return std::any_of(row.begin(), row.end(), isFigure);
}

} // namespace chunkscope::containers
