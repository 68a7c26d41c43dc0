#include "core/read/html/tables.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

using Rows = DocumentBuilder::Rows;

/// A cell of several blocks with more letters than this is a column of the page. Header cells buy more patience.
constexpr std::size_t longestCell = 600;
constexpr std::size_t longestCellUnderHeaders = 4000;
/// A bullet, or a number such as "(12)".
constexpr std::size_t longestMarker = 4;
/// Spans that make the grid this many times larger than its cells are not a table that anyone reads.
constexpr std::size_t slotsPerCell = 32;
constexpr long widestSpan = 1000;

using CellRows = std::vector<std::vector<NodeId>>;

std::vector<NodeId> cellsOf(const Tree& tree, const std::vector<Look>& looks, NodeId row) {
    std::vector<NodeId> cells = tree.children(row);
    std::erase_if(cells, [&](NodeId id) { return looks[id].hidden || !isOneOf(tree[id].name, "td th"); });
    return cells;
}

/// In the order in which they are shown: the foot comes last wherever it is written.
CellRows rowsOf(const Tree& tree, const std::vector<Look>& looks, NodeId table) {
    CellRows rows;
    for (const std::string_view part : {"thead", "tbody", "tfoot"})
        for (const NodeId group : tree.children(table))
            if (tree[group].name == part)
                for (const NodeId row : tree.children(group))
                    if (tree[row].name == "tr" && !looks[row].hidden)
                        rows.push_back(cellsOf(tree, looks, row));
    return rows;
}

bool laysOutPage(const Tree& tree, const std::vector<Look>& looks, NodeId table, const CellRows& rows) {
    if (isOneOf(tree[table].attribute("role"), "presentation none"))
        return true;
    bool headers = false;
    std::size_t longest = 0;
    for (const auto& row : rows)
        for (const NodeId cell : row) {
            headers |= tree[cell].name == "th" || tree[tree[tree[cell].parent].parent].name == "thead";
            if (looks[cell].blocks > 1)
                longest = std::max(longest, looks[cell].letters);
        }
    const Look& look = looks[table];
    return headers ? longest > longestCellUnderHeaders
                   : longest > longestCell || look.holdsTable || look.holdsHeading || look.holdsCode;
}

struct Grid {
    Rows rows;
    std::vector<bool> spannedFromLeft; ///< for each column: some filled cell covers it and the one before
};

Grid gridOf(const Tree& tree, const std::vector<Look>& looks, const CellRows& cellRows) {
    std::size_t slots = widestSpan;
    for (const auto& row : cellRows)
        slots += slotsPerCell * row.size();

    std::vector<std::size_t> takenUntil; // for each column, the first row that no cell from above reaches
    Grid grid;
    for (std::size_t r = 0; r < cellRows.size(); ++r) {
        std::vector<std::string> row;
        for (const NodeId cell : cellRows[r]) {
            while (row.size() < takenUntil.size() && takenUntil[row.size()] > r)
                row.emplace_back();
            const std::size_t column = row.size();
            const auto across = static_cast<std::size_t>(std::clamp(tree[cell].number("colspan", 1), 1L, widestSpan));
            const long down = tree[cell].number("rowspan", 1);
            row.push_back(lineOf(tree, looks, cell));
            row.resize(column + across);
            takenUntil.resize(std::max(takenUntil.size(), row.size()));
            grid.spannedFromLeft.resize(takenUntil.size());
            if (takenUntil.size() * cellRows.size() > slots)
                return {};
            for (std::size_t c = column; c < row.size(); ++c) {
                takenUntil[c] = down == 0 ? cellRows.size() : r + static_cast<std::size_t>(std::max(down, 1L));
                if (c > column && !row[column].empty())
                    grid.spannedFromLeft[c] = true;
            }
        }
        if (std::any_of(row.begin(), row.end(), [](const std::string& text) { return !text.empty(); }))
            grid.rows.push_back(std::move(row));
    }
    for (auto& row : grid.rows)
        row.resize(takenUntil.size());
    return grid;
}

/// Accounts align their figures by giving signs and closing brackets columns of their own, and blank ones between.
Rows withoutSpacerColumns(const Grid& grid) {
    Rows rows(grid.rows.size());
    for (std::size_t c = 0; c < grid.spannedFromLeft.size(); ++c) {
        bool blank = true;
        bool onlySuffixes = true;
        bool completesLeft = grid.spannedFromLeft[c];
        for (std::size_t r = 0; r < rows.size(); ++r) {
            const std::string& text = grid.rows[r][c];
            if (text.empty())
                continue;
            const bool hasLeft = !rows[r].empty() && !rows[r].back().empty();
            blank = false;
            onlySuffixes &= hasLeft && isOneOf(text, ") % )% %)");
            completesLeft &= hasLeft ? isOneOf(rows[r].back(), "$ € £ ¥") : !rows[r].empty();
        }
        for (std::size_t r = 0; r < rows.size() && !blank; ++r) {
            if (onlySuffixes || completesLeft)
                rows[r].back() += grid.rows[r][c];
            else
                rows[r].push_back(grid.rows[r][c]);
        }
    }
    return rows;
}

} // namespace

Rows dataRows(const Tree& tree, const std::vector<Look>& looks, NodeId table) {
    const CellRows cellRows = rowsOf(tree, looks, table);
    if (laysOutPage(tree, looks, table, cellRows))
        return {};
    Rows rows = withoutSpacerColumns(gridOf(tree, looks, cellRows));
    if (rows.size() < 2)
        return {};
    const bool headed = !cellRows[0].empty() && tree[cellRows[0][0]].name == "th";
    const bool bulleted = std::all_of(rows.begin(), rows.end(),
                                      [](const auto& row) { return row.size() == 2 && isOneOf(row[0], "• · ● ▪ ◦"); });
    return bulleted || (rows[0].size() < 2 && !headed) ? Rows{} : rows;
}

bool isHangingParagraph(const Tree& tree, const std::vector<Look>& looks, NodeId row) {
    std::vector<NodeId> cells = cellsOf(tree, looks, row);
    std::erase_if(cells, [&](NodeId cell) { return looks[cell].letters == 0; });
    if (cells.size() != 2 || looks[cells[0]].letters > longestMarker || looks[cells[1]].blocks > 1 ||
        looks[row].holdsCode || looks[row].holdsHeading)
        return false;
    const std::string marker = asciiLower(lineOf(tree, looks, cells[0]));
    return marker.size() == 1 || marker.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos;
}

} // namespace chunkscope::html
