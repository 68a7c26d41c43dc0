#include "core/read/containers/cells.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <algorithm>
#include <map>
#include <set>

namespace chunkscope::office {

namespace {

/// A table may have this many places whatever it holds, and beyond that so many for each filled cell. Past both,
/// padding would outweigh the text and grow with the square of the file's size.
constexpr std::size_t placesAlwaysAllowed = 10'000;
constexpr std::size_t placesPerFilledCell = 32;
/// A column's name is repeated in every row of a sparse table, so it is cut to this many characters there.
constexpr std::size_t longestRepeatedName = 60;

void addSparseTable(DocumentBuilder& builder, const std::vector<Cells>& rows) {
    std::map<std::size_t, std::string> names;
    for (const Cells& row : rows) {
        std::vector<std::string> values;
        for (const Cell& cell : row) {
            const auto name = names.find(cell.column);
            values.push_back((name == names.end() ? "" : name->second + ": ") + collapsed(cell.text));
            if (&row == &rows.front())
                names[cell.column] = excerpt(cell.text, longestRepeatedName);
        }
        builder.paragraph(joined(values, "; "));
    }
    const std::string warning = "A table that is nearly all empty cells is written as one paragraph for each row.";
    auto& warnings = builder.document().warnings;
    if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
        warnings.push_back(warning);
}

} // namespace

void Grid::add(std::size_t row, std::size_t column, std::string text) {
    if (!text.empty())
        addView(row, column, texts_.emplace_back(std::move(text)));
}

void Grid::addView(std::size_t row, std::size_t column, std::string_view text) {
    text = trimmed(text);
    if (!text.empty())
        cells_.push_back({row, column, text});
}

Cells Grid::sorted() {
    const auto before = [](const Cell& a, const Cell& b) {
        return a.row != b.row ? a.row < b.row : a.column < b.column;
    };
    if (!std::is_sorted(cells_.begin(), cells_.end(), before))
        std::stable_sort(cells_.begin(), cells_.end(), before);
    const auto samePlace = [](const Cell& a, const Cell& b) { return a.row == b.row && a.column == b.column; };
    cells_.erase(std::unique(cells_.begin(), cells_.end(), samePlace), cells_.end());
    return cells_;
}

std::vector<Cells> rowsOf(Cells cells) {
    std::vector<Cells> rows;
    for (std::size_t start = 0, end = 0; start < cells.size(); start = end) {
        while (end < cells.size() && cells[end].row == cells[start].row)
            ++end;
        rows.push_back(cells.subspan(start, end - start));
    }
    return rows;
}

std::vector<std::size_t> columnsOf(Cells cells) {
    std::set<std::size_t> columns;
    for (const Cell& cell : cells)
        columns.insert(cell.column);
    return {columns.begin(), columns.end()};
}

void addTable(DocumentBuilder& builder, Cells cells) {
    const std::vector<Cells> rows = rowsOf(cells);
    const std::vector<std::size_t> columns = columnsOf(cells);
    if (rows.size() * columns.size() > std::max(placesAlwaysAllowed, cells.size() * placesPerFilledCell)) {
        addSparseTable(builder, rows);
        return;
    }
    DocumentBuilder::Rows table;
    table.reserve(rows.size());
    for (const Cells& row : rows) {
        auto& texts = table.emplace_back(columns.size());
        for (const Cell& cell : row)
            texts[std::lower_bound(columns.begin(), columns.end(), cell.column) - columns.begin()] = cell.text;
    }
    builder.table(table);
}

} // namespace chunkscope::office
