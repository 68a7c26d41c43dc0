#include "core/read/containers/header_rows.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <algorithm>
#include <array>

namespace chunkscope::containers {

namespace {

constexpr std::size_t mostHeaderRows = 5;
/// So many rows under a possible header row show which columns hold figures.
constexpr std::size_t sampledRows = 4;
/// In bytes. A longer cell is a sentence, and names no column.
constexpr std::size_t longestColumnName = 120;

using RowList = std::span<const Cells>;

/// The cells of a row in the columns from `first` to before `end`.
Cells cellsUnder(Cells row, std::size_t first, std::size_t end) {
    const auto from = [&](std::size_t column) {
        return std::partition_point(row.begin(), row.end(), [&](const Cell& cell) { return cell.column < column; });
    };
    return {from(first), from(end)};
}

Cells cellsUnder(Cells row, const Merge& extent) {
    return cellsUnder(row, extent.column, std::size_t{extent.column} + extent.columns);
}

/// "2024", "FY2024" and "Q1 2024" name columns as words do.
bool namesAYear(const Cell& cell) {
    const std::string_view text = cell.text();
    const std::size_t year = std::min(text.find("19"), text.find("20"));
    return year != std::string_view::npos && text.find_first_of(".,%$") == std::string_view::npos &&
           std::min(text.find_first_not_of("0123456789", year), text.size()) == year + 4 &&
           (year == 0 || !isAsciiDigit(text[year - 1])) && std::count_if(text.begin(), text.end(), isAsciiDigit) <= 5;
}

bool isColumnName(const Cell& cell) {
    return cell.text().size() <= longestColumnName && (!isFigure(cell) || namesAYear(cell));
}

/// What stands for a missing figure.
bool isPlaceholder(const Cell& cell) {
    constexpr std::array<std::string_view, 13> placeholders{"n/a", "#n/a", "na", "nan", "null", "none", "unknown",
                                                            "tbd", "x",    "-",  "–",   "—",    "?"};
    return std::find(placeholders.begin(), placeholders.end(), asciiLower(cell.text())) != placeholders.end();
}

/// Whether a cell is a name, and most of the cells below it are figures that are no names.
bool headsFigures(const Cell& cell, RowList below) {
    const auto figures = std::count_if(below.begin(), below.end(), [&](Cells row) {
        const Cells under = cellsUnder(row, cell.column, cell.column + std::size_t{1});
        return !under.empty() && isFigure(under.front()) && !(isFigure(cell) && namesAYear(under.front()));
    });
    return 2 * static_cast<std::size_t>(figures) > below.size() && !isPlaceholder(cell);
}

struct Groups {
    /// Labels that stand over several cells of the row below.
    std::size_t merged = 0;
    /// The same without merged cells, as CSV has it: a label is followed by blank cells, or is repeated.
    std::size_t implied = 0;
    bool hasTallCell = false;
};

Groups groupsOver(Cells above, Cells row, const GridShape& shape) {
    Groups groups;
    for (std::size_t index = 0; index < above.size(); ++index) {
        const Cell& cell = above[index];
        const Merge extent = shape.extentOf(cell);
        groups.hasTallCell = groups.hasTallCell || std::size_t{extent.row} + extent.rows > row.front().row;
        const bool isLast = index + 1 == above.size();
        const std::size_t end = isLast ? row.back().column + std::size_t{1} : above[index + 1].column;
        const bool isRepeated =
            !isLast && above[index + 1].text() == cell.text() && (index == 0 || above[index - 1].text() != cell.text());
        // Cells past the last label may only be those of a ragged row, unless other labels have groups too.
        const bool hasGap = end > cell.column && cellsUnder(row, cell.column, end).size() > 1 &&
                            (!isLast || groups.implied > 0 || above.front().column > row.front().column);
        if (cellsUnder(row, extent).size() > 1)
            ++groups.merged;
        else if (isRepeated || hasGap)
            ++groups.implied;
    }
    return groups;
}

bool continuesHeader(Cells above, Cells row, bool isMarked, RowList below, const GridShape& shape) {
    const Groups groups = groupsOver(above, row, shape);
    // A tall cell beside a wide one is the usual corner of a header, whose lower names may be anything.
    if (groups.merged > 0 && groups.hasTallCell)
        return true;
    if (!std::all_of(row.begin(), row.end(), isColumnName) || row.size() < 2)
        return false;
    // One label over all the columns is a title, and what follows it may be data.
    if (isMarked || (groups.merged > 0 && above.size() > 1) || groups.implied > 1 ||
        (groups.merged > 0 && above.front().column > row.front().column))
        return true;
    const auto overFigures = static_cast<std::size_t>(
        std::count_if(row.begin(), row.end(), [&](const Cell& cell) { return headsFigures(cell, below); }));
    const bool givesUnits = overFigures > 1 && below.size() > 1 && !hasFigure(row);
    return groups.merged + groups.implied > 0 ? overFigures > 0 : givesUnits;
}

} // namespace

std::size_t countHeaderRows(Cells table, const GridShape& shape) {
    const std::vector<Cells> rows = firstRows(table, mostHeaderRows + sampledRows + 1);
    // Some programs mark every row of a table as its header.
    const bool isOvermarked = !rows.empty() && rows[std::min(rows.size() - 1, mostHeaderRows)][0].row < shape.headerEnd;
    std::size_t count = 1;
    for (; count < mostHeaderRows && count + 1 < rows.size(); ++count) {
        const RowList below = RowList(rows).subspan(count + 1, std::min(sampledRows, rows.size() - count - 1));
        const bool isMarked = !isOvermarked && rows[count][0].row < shape.headerEnd;
        if (!continuesHeader(rows[count - 1], rows[count], isMarked, below, shape))
            break;
    }
    return count;
}

bool isMergedIntoHeader(Cells row, Cells header, const GridShape& shape) {
    return std::any_of(row.begin(), row.end(), [&](const Cell& cell) {
        const Merge extent = shape.extentOf(cell);
        const std::size_t under = cellsUnder(header, extent).size();
        return row.front().row + 1 == header.front().row && under > 1 &&
               (cell.column > header.front().column || &cell != row.data());
    });
}

} // namespace chunkscope::containers
