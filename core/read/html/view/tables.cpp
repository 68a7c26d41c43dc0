#include "core/read/html/view/tables.h"

#include "core/base/utf8.h"
#include "core/read/html/view/inline_text.h"
#include "core/read/html/view/names.h"
#include "core/read/inline_marks.h"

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
/// In bytes. A merged cell with more text is a note beside its rows, and no label to repeat in each.
constexpr std::size_t longestRepeatedLabel = 200;
/// Where no markup says how far the header goes, it is guessed up to this many rows.
constexpr std::size_t mostGuessedHeaderRows = 4;

std::vector<NodeId> cellsOf(const View& view, NodeId row) {
    std::vector<NodeId> cells = view.tree().children(row);
    std::erase_if(cells, [&](NodeId id) { return !view[id].isShown() || !isAmong(view.tree()[id].name, "td th"); });
    return cells;
}

/// In the order in which they are shown: the foot comes last wherever it is written.
std::vector<NodeId> rowsOf(const View& view, NodeId table) {
    const Tree& tree = view.tree();
    std::vector<NodeId> rows;
    for (const std::string_view part : {"thead", "tbody", "tfoot"})
        for (const NodeId group : tree.children(table))
            if (tree[group].name == part)
                for (const NodeId row : tree.children(group))
                    if (tree[row].name == "tr" && view[row].isShown())
                        rows.push_back(row);
    return rows;
}

bool laysOutPage(const View& view, NodeId table, const std::vector<NodeId>& rows) {
    const Tree& tree = view.tree();
    if (isAmong(tree[table].attribute("role"), "presentation none"))
        return true;
    // Older forums set each post in a table, with its author in one cell and its text in another.
    if (hasWord(tree[table].attribute("id"), "post"))
        return true;
    bool headers = false;
    std::size_t longest = 0;
    for (const NodeId row : rows)
        for (const NodeId cell : cellsOf(view, row)) {
            headers |= tree[cell].name == "th" || tree[tree[row].parent].name == "thead";
            if (view[cell].blocks > 1)
                longest = std::max<std::size_t>(longest, view[cell].letters);
        }
    const Look& look = view[table];
    return headers ? longest > longestCellUnderHeaders
                   : longest > longestCell || look.holdsTable || look.holdsHeading || look.holdsCode;
}

/// What stands for the icon in a cell without text: its text alternative, else the sign that its class names.
/// An icon in a link is a button, and no value.
std::string iconText(const View& view, NodeId cell) {
    const Tree& tree = view.tree();
    std::string_view sign;
    for (NodeId id = cell; id < tree[cell].end; ++id) {
        const Node node = tree[id];
        const std::string_view classes = node.attribute("class");
        if (node.name == "x-title" && node.end > id + 1)
            return collapsed(tree[id + 1].text);
        if (view[id].visibility == Visibility::Aside && hasWord(classes, "sr visually visuallyhidden reader"))
            return asideTextOf(view, id);
        if (!view[id].isShown() || view[id].link || node.name == "input")
            continue;
        for (const std::string_view attribute : {"alt", "aria-label", "title"})
            if (std::string words = collapsed(node.attribute(attribute)); !words.empty())
                return words;
        if (id != cell && sign.empty())
            sign = hasWord(classes, "check checkmark tick") ? "✓" : hasWord(classes, "times xmark cross") ? "✗" : "";
    }
    return std::string(sign);
}

/// `hasIcons`: the row has text or the table has headers, so its pictures are values and not a layout's decoration.
std::string cellText(const View& view, NodeId cell, bool hasIcons) {
    std::string text = lineOf(view, cell);
    const bool showsNothing = view[cell].letters == 0 && trimmed(withoutFurniture(text)).empty();
    std::string icon = showsNothing && hasIcons ? iconText(view, cell) : "";
    return icon.empty() ? std::move(text) : std::move(icon);
}

/// Counts the rows at the top of a table that name its columns, as they are met.
class HeaderCounter {
public:
    explicit HeaderCounter(const View& view) : view_(view), tree_(view.tree()) {}

    /// Whether this row, which is not blank, still belongs to the header. `index` counts the blank rows too.
    bool takes(NodeId row, const std::vector<NodeId>& cells, std::size_t index) {
        if (isOver_)
            return false;
        const bool inHead = tree_[tree_[row].parent].name == "thead";
        const auto isHeaderCell = [&](NodeId cell) { return tree_[cell].name == "th" || view_[cell].letters == 0; };
        const bool isDeclared = inHead || (!hadHead_ && std::ranges::all_of(cells, isHeaderCell));
        // Names of columns stand under a name for several of them, beside a corner that is blank or reaches down.
        const bool isUnderGroups = hasGroups_ && !hadHead_ && count_ < mostGuessedHeaderRows &&
                                   (index < cornerEnd_ || (isCornerBlank_ && view_[cells[0]].letters == 0));
        // One cell across the table, below the names of its columns, opens the first group of rows.
        const bool opensGroup = !inHead && cells.size() == 1 && !isUnderGroups;
        isOver_ = count_ > 0 && (opensGroup || !(isDeclared || isUnderGroups));
        if (isOver_)
            return false;
        hadHead_ |= inHead;
        hasGroups_ = std::ranges::any_of(
            cells, [&](NodeId cell) { return view_[cell].letters > 0 && tree_[cell].number("colspan", 1) > 1; });
        if (count_++ == 0) {
            isCornerBlank_ = view_[cells[0]].letters == 0;
            cornerEnd_ = index + static_cast<std::size_t>(std::max(tree_[cells[0]].number("rowspan", 1), 1L));
        }
        return true;
    }

    std::size_t count() const { return count_; }

private:
    const View& view_;
    const Tree& tree_;
    std::size_t count_ = 0;
    std::size_t cornerEnd_ = 0;
    bool isCornerBlank_ = false;
    bool hasGroups_ = false;
    bool hadHead_ = false;
    bool isOver_ = false;
};

struct Grid {
    Rows rows;
    std::size_t headerRows = 1;
    std::vector<bool> spannedFromLeft; ///< for each column: some filled cell covers it and the one before
};

/// A cell that reaches down into later rows.
struct Reach {
    std::size_t end = 0; ///< the first row that it does not reach
    std::string label;
};

Grid gridOf(const View& view, const std::vector<NodeId>& rows, const Work& work) {
    const Tree& tree = view.tree();
    std::size_t slots = widestSpan;
    for (const NodeId row : rows)
        slots += slotsPerCell * cellsOf(view, row).size();

    std::vector<Reach> reaches; // for each column
    HeaderCounter header(view);
    Grid grid;
    grid.rows.reserve(rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
        reportStep(work, "Reading a table", r, rows.size());
        const std::vector<NodeId> cells = cellsOf(view, rows[r]);
        const bool hasText = view[rows[r]].letters > 0;
        const bool hasIcons = hasText || (!cells.empty() && tree[cells[0]].name == "th") || header.count() > 0;
        const bool inHeader = hasText && !cells.empty() && header.takes(rows[r], cells, r);
        std::vector<std::string> row;
        row.reserve(std::max(reaches.size(), cells.size()));
        const auto passReachedColumns = [&] {
            while (row.size() < reaches.size() && reaches[row.size()].end > r)
                row.push_back(reaches[row.size()].label);
        };
        bool isFilled = false;
        for (const NodeId cell : cells) {
            passReachedColumns();
            const std::size_t column = row.size();
            const auto across = static_cast<std::size_t>(std::clamp(tree[cell].number("colspan", 1), 1L, widestSpan));
            const long down = tree[cell].number("rowspan", 1);
            row.push_back(cellText(view, cell, hasIcons));
            row.resize(column + across);
            isFilled |= !row[column].empty();
            reaches.resize(std::max(reaches.size(), row.size()));
            grid.spannedFromLeft.resize(reaches.size());
            if (reaches.size() * rows.size() > slots)
                return {};
            for (std::size_t c = column; c < row.size(); ++c) {
                const bool repeats = down != 1 && !inHeader && row[c].size() <= longestRepeatedLabel;
                reaches[c] = {down == 0 ? rows.size() : r + static_cast<std::size_t>(std::max(down, 1L)),
                              repeats ? row[c] : ""};
                if (c > column && !row[column].empty())
                    grid.spannedFromLeft[c] = true;
            }
        }
        while (row.size() < reaches.size())
            row.push_back(reaches[row.size()].end > r ? reaches[row.size()].label : "");
        if (isFilled)
            grid.rows.push_back(std::move(row));
    }
    for (auto& row : grid.rows)
        row.resize(reaches.size());
    grid.headerRows = header.count() < grid.rows.size() ? header.count() : 1;
    return grid;
}

/// Accounts align their figures by giving signs and closing brackets columns of their own, and blank ones between.
void dropSpacerColumns(Grid& grid) {
    std::size_t kept = 0;
    for (std::size_t c = 0; c < grid.spannedFromLeft.size(); ++c) {
        bool blank = true;
        bool onlySuffixes = true;
        bool completesLeft = grid.spannedFromLeft[c];
        for (const auto& row : grid.rows) {
            if (row[c].empty())
                continue;
            const bool hasLeft = kept > 0 && !row[kept - 1].empty();
            blank = false;
            onlySuffixes = onlySuffixes && hasLeft && isAmong(row[c], ") % )% %)");
            completesLeft = completesLeft && (hasLeft ? isAmong(row[kept - 1], "$ € £ ¥") : kept > 0);
        }
        if (blank)
            continue;
        const bool joinsLeft = onlySuffixes || completesLeft;
        for (auto& row : grid.rows) {
            if (joinsLeft)
                row[kept - 1] += row[c];
            else if (kept != c)
                row[kept] = std::move(row[c]);
        }
        kept += joinsLeft ? 0 : 1;
    }
    for (auto& row : grid.rows)
        row.resize(kept);
}

} // namespace

Table dataTable(const View& view, NodeId table, const Work& work) {
    const std::vector<NodeId> rowElements = rowsOf(view, table);
    if (rowElements.size() < 2 || laysOutPage(view, table, rowElements))
        return {};
    Grid grid = gridOf(view, rowElements, work);
    dropSpacerColumns(grid);
    const Rows& rows = grid.rows;
    if (rows.size() < 2)
        return {};
    const std::vector<NodeId> firstCells = cellsOf(view, rowElements[0]);
    const bool headed = !firstCells.empty() && view.tree()[firstCells[0]].name == "th";
    const bool bulleted = std::all_of(rows.begin(), rows.end(),
                                      [](const auto& row) { return row.size() == 2 && isAmong(row[0], "• · ● ▪ ◦"); });
    if (bulleted || (rows[0].size() < 2 && !headed))
        return {};
    return {std::move(grid.rows), std::max<std::size_t>(grid.headerRows, 1)};
}

bool isHangingParagraph(const View& view, NodeId row) {
    std::vector<NodeId> cells = cellsOf(view, row);
    std::erase_if(cells, [&](NodeId cell) { return view[cell].letters == 0; });
    if (cells.size() != 2 || view[cells[0]].letters > longestMarker || view[cells[1]].blocks > 1 ||
        view[row].holdsCode || view[row].holdsHeading)
        return false;
    const std::string marker = asciiLower(lineOf(view, cells[0]));
    return marker.size() == 1 || marker.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos;
}

} // namespace chunkscope::html
