#include "core/read/office/sheets/cell_places.h"

#include "core/text/letters.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace chunkscope::office {

namespace {

using containers::Merge;

/// The columns A to ZZZ, which is more than a sheet has.
constexpr std::size_t columnCount = 18'278;

/// In order.
std::vector<std::uint32_t> hiddenColumnsOf(Xml sheet) {
    std::vector<std::pair<std::size_t, std::size_t>> ranges;
    for (const Xml range : sheet["cols"])
        if (range.flag("hidden"))
            ranges.emplace_back(range.count("min"), std::min(range.count("max"), columnCount));
    std::sort(ranges.begin(), ranges.end());
    std::vector<std::uint32_t> hidden;
    for (const auto& [first, last] : ranges)
        for (std::size_t column = std::max(first, hidden.empty() ? 0 : hidden.back() + std::size_t{1}); column <= last;
             ++column)
            hidden.push_back(static_cast<std::uint32_t>(column));
    return hidden;
}

/// The number that a row or column has once the hidden ones are gone. A hidden one gets that of the next that is shown.
std::uint32_t shownNumber(std::size_t number, const std::vector<std::uint32_t>& hidden) {
    return static_cast<std::uint32_t>(number -
                                      (std::lower_bound(hidden.begin(), hidden.end(), number) - hidden.begin()));
}

/// Tells, for cells that come in reading order, whether a merged cell lies over them.
class Covers {
public:
    explicit Covers(std::span<const Merge> merges) : waiting_(merges) {}

    bool cover(const containers::Cell& cell) {
        for (; !waiting_.empty() && waiting_.front().row <= cell.row; waiting_ = waiting_.subspan(1)) {
            // Merged cells never overlap, so those that began in the same columns have ended.
            const Merge& merge = waiting_.front();
            begun_.erase(begun_.lower_bound(merge.column), begun_.lower_bound(merge.column + merge.columns));
            begun_[merge.column] = merge;
        }
        auto found = begun_.upper_bound(cell.column);
        if (found == begun_.begin())
            return false;
        const Merge& merge = (--found)->second;
        return cell.row - merge.row < merge.rows && cell.column - merge.column < merge.columns &&
               (cell.row != merge.row || cell.column != merge.column);
    }

private:
    std::span<const Merge> waiting_;
    std::map<std::uint32_t, Merge> begun_;
};

std::string columnName(std::int64_t column) {
    std::string name;
    for (; column > 0; column = (column - 1) / 26)
        name.insert(name.begin(), static_cast<char>('A' + (column - 1) % 26));
    return name;
}

/// Moves a word of a formula if it is a reference, such as `B$2`. Alone, `B` and `2` are references only in a range.
std::string movedWord(std::string_view word, bool isInRange, Place from, Place to) {
    const std::size_t lettersStart = word.starts_with('$') ? 1 : 0;
    const std::size_t lettersEnd =
        std::min(word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", lettersStart), word.size());
    const std::string_view column = word.substr(0, lettersEnd > lettersStart ? lettersEnd : 0);
    const std::string_view row = word.substr(column.size());
    const std::string_view digits = row.substr(row.starts_with('$') ? 1 : 0);
    if (lettersEnd - lettersStart > 3 || digits.size() > 7 ||
        !std::all_of(digits.begin(), digits.end(), isAsciiDigit) || ((column.empty() || digits.empty()) && !isInRange))
        return std::string(word);
    const std::int64_t newColumn = std::int64_t{placeOf(column).column} + to.column - from.column;
    const std::int64_t newRow = std::int64_t{placeOf(digits).row} + to.row - from.row;
    const bool movesColumn = !column.empty() && !column.starts_with('$');
    const bool movesRow = !row.empty() && !row.starts_with('$');
    if ((movesColumn && newColumn < 1) || (movesRow && newRow < 1))
        return "#REF!";
    return (movesColumn ? columnName(newColumn) : std::string(column)) +
           (movesRow ? std::to_string(newRow) : std::string(row));
}

} // namespace

Place placeOf(std::string_view reference) {
    Place place;
    std::size_t at = 0;
    for (; at < std::min<std::size_t>(reference.size(), 3) && reference[at] >= 'A'; ++at)
        place.column = place.column * 26 + (static_cast<unsigned char>(reference[at]) & 0x1FU);
    std::from_chars(reference.data() + at, reference.data() + reference.size(), place.row);
    return place;
}

void applyMerges(Xml sheet, containers::Grid& grid) {
    for (const Xml merge : sheet["mergeCells"]) {
        const std::string_view range = merge.attribute("ref");
        const Place first = placeOf(range);
        const Place last = placeOf(range.substr(range.find(':') + 1));
        if (last.row >= first.row && last.column >= first.column)
            grid.shape.merges.push_back(
                {first.row, first.column, last.row - first.row + 1, last.column - first.column + 1});
    }
    if (const Xml pane = sheet["sheetViews"]["sheetView"]["pane"]; pane.attribute("state").starts_with("frozen"))
        grid.shape.headerEnd = pane.count("ySplit") + 1;
    grid.sorted();
    Covers covers(grid.shape.merges);
    std::erase_if(grid.cells, [&](const containers::Cell& cell) { return covers.cover(cell); });
}

std::size_t removeHiddenCells(Xml sheet, std::vector<std::uint32_t> hiddenRows, containers::Grid& grid) {
    const std::vector<std::uint32_t> hiddenColumns = hiddenColumnsOf(sheet);
    if (hiddenRows.empty() && hiddenColumns.empty())
        return 0;
    std::sort(hiddenRows.begin(), hiddenRows.end());
    hiddenRows.erase(std::unique(hiddenRows.begin(), hiddenRows.end()), hiddenRows.end());
    const auto shownPart = [&](const Merge& extent) {
        const std::uint32_t row = shownNumber(extent.row, hiddenRows);
        const std::uint32_t column = shownNumber(extent.column, hiddenColumns);
        return Merge{row, column, shownNumber(std::size_t{extent.row} + extent.rows, hiddenRows) - row,
                     shownNumber(std::size_t{extent.column} + extent.columns, hiddenColumns) - column};
    };
    const auto isEmpty = [](const Merge& extent) { return extent.rows == 0 || extent.columns == 0; };

    // A merged cell is seen as long as any of its places is, as when a filter hides the first row of a group.
    for (containers::Cell& cell : grid.cells) {
        const Merge shown = shownPart(grid.shape.extentOf(cell));
        cell = {shown.row, shown.column, isEmpty(shown) ? nullptr : cell.characters};
    }
    const std::size_t removed =
        std::erase_if(grid.cells, [](const containers::Cell& cell) { return cell.characters == nullptr; });
    std::transform(grid.shape.merges.begin(), grid.shape.merges.end(), grid.shape.merges.begin(), shownPart);
    std::erase_if(grid.shape.merges, isEmpty);
    grid.shape.headerEnd = shownNumber(grid.shape.headerEnd, hiddenRows);
    return removed;
}

std::string movedFormula(std::string_view formula, Place from, Place to) {
    const auto isInWord = [](char c) { return isAsciiAlphanumeric(c) || isOneOf(c, U"$_.") || (c & 0x80) != 0; };
    std::string moved;
    for (std::size_t start = 0, end = 0; start < formula.size(); start = end) {
        const char first = formula[start];
        end = start + 1;
        // Strings, quoted sheet names and the columns of named tables hold no references.
        if (first == '"' || first == '\'' || first == '[')
            end = std::min(formula.find(first == '[' ? ']' : first, end), formula.size() - 1) + 1;
        while (isInWord(first) && end < formula.size() && isInWord(formula[end]))
            ++end;
        const std::string_view word = formula.substr(start, end - start);
        const char after = end < formula.size() ? formula[end] : ' ';
        if (isInWord(first) && after != '(' && after != '!' && after != '[')
            moved += movedWord(word, after == ':' || moved.ends_with(':'), from, to);
        else
            moved += word;
    }
    return moved;
}

} // namespace chunkscope::office
