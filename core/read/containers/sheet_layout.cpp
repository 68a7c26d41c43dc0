#include "core/read/containers/sheet_layout.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <set>

namespace chunkscope::office {

namespace {

/// So many blank rows part two tables of the same shape. Fewer are spacing inside one.
constexpr std::size_t blankRowsBetweenTables = 3;
/// Rows of two cells are notes above a header of so many columns, and part of a narrower table.
constexpr std::size_t narrowestUnderPairs = 4;
/// A wider row that comes later than this is a ragged row of the table, not its header.
constexpr std::ptrdiff_t mostRowsAboveHeader = 12;
/// How often a sheet is cut into rows of tables and these into columns.
constexpr int deepestCut = 2;

/// Amounts, shares, dates and times, as opposed to words.
bool isFigure(const Cell& cell) {
    const auto count = [&](auto wanted) { return std::count_if(cell.text.begin(), cell.text.end(), wanted); };
    return count([](char c) { return c >= '0' && c <= '9'; }) >
           count([](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); });
}

bool hasFigure(Cells row) {
    return std::any_of(row.begin(), row.end(), isFigure);
}

bool sameTexts(Cells a, Cells b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Cell& x, const Cell& y) { return x.text == y.text; });
}

/// The runs of rows that have no blank row between them. Tables that touch only at a corner are apart too.
std::vector<Cells> bandsOf(Cells cells) {
    std::vector<Cells> bands;
    std::size_t wideRows = 0;
    std::size_t left = 0;
    std::size_t right = 0;
    for (const Cells row : rowsOf(cells)) {
        const bool isAside = wideRows > 1 && row.size() > 1 && (row.front().column > right || row.back().column < left);
        if (bands.empty() || row.front().row > bands.back().back().row + 1 || isAside) {
            bands.push_back(row);
            wideRows = 0;
            left = row.front().column;
            right = row.back().column;
        }
        bands.back() = {bands.back().data(), row.data() + row.size()};
        wideRows += row.size() > 1 ? 1 : 0;
        left = std::min(left, row.front().column);
        right = std::max(right, row.back().column);
    }
    return bands;
}

/// The rows of a band from the first that has several cells.
std::vector<Cells> rowsBelowTitles(Cells band) {
    std::vector<Cells> rows = rowsOf(band);
    rows.erase(rows.begin(), std::find_if(rows.begin(), rows.end(), [](Cells row) { return row.size() > 1; }));
    return rows;
}

/// A table that the bands below it may continue.
class GrowingTable {
public:
    explicit GrowingTable(Cells band) : cells_(band), header_(rowsBelowTitles(band).front()) { extendTo(band); }

    Cells cells() const { return cells_; }

    /// Also takes in the lone labels between the table and the band.
    void extendTo(Cells band) {
        cells_ = {cells_.data(), band.data() + band.size()};
        for (const Cells row : rowsBelowTitles(band)) {
            for (const Cell& cell : row) {
                columns_.insert(cell.column);
                if (row.data() != header_.data() && isFigure(cell))
                    figureColumns_.insert(cell.column);
            }
        }
    }

    bool isContinuedBy(Cells band) const {
        const std::vector<Cells> rows = rowsBelowTitles(band);
        const Cells first = rows.front();
        const auto inTable = [&](const Cell& cell) { return columns_.contains(cell.column); };
        const auto shared = static_cast<std::size_t>(std::count_if(first.begin(), first.end(), inTable));
        if (shared + 1 < first.size() || shared < 2 || sameTexts(first, header_))
            return false;
        // Rows of "name, value" above a wider header describe the table and are not its start.
        if (shared < first.size() && !hasFigure(first) && rows.size() > 1)
            return false;
        if (rows.size() == 1)
            return true;
        if (first.front().row - cells_.back().row > blankRowsBetweenTables + 1 && !hasFigure(first))
            return false;
        const auto overFigures = [&](const Cell& cell) { return figureColumns_.contains(cell.column); };
        const bool isHeader =
            !hasFigure(first) &&
            (std::any_of(first.begin(), first.end(), overFigures) ||
             (hasFigure(rows[1]) && cells_.back().row > header_.front().row && figureColumns_.empty()));
        return !isHeader;
    }

private:
    Cells cells_;
    Cells header_;
    std::set<std::size_t> columns_;
    std::set<std::size_t> figureColumns_;
};

/// Whether most rows below the header open with a name.
bool namesItsRows(const std::vector<Cells>& rows) {
    const auto isNamed = [](Cells row) { return countCodePoints(row[0].text) > 1 && !isFigure(row[0]); };
    return 2 * static_cast<std::size_t>(std::count_if(rows.begin() + 1, rows.end(), isNamed)) >= rows.size();
}

/// For the rows on either side of a blank column, which may also be a spacer inside one table.
bool areTablesApart(const std::vector<Cells>& left, const std::vector<Cells>& right) {
    if (left.size() < 2 || right.size() < 2 || hasFigure(right.front()))
        return false;
    const bool startLevel = left.front()[0].row == right.front()[0].row;
    const bool endLevel = left.back()[0].row == right.back()[0].row;
    // Columns of figures alone have their rows' names on the left.
    if ((startLevel || endLevel) && namesItsRows(left) && !namesItsRows(right))
        return false;
    return !startLevel || !endLevel || sameTexts(left.front(), right.front());
}

/// Cuts at the blank columns that have a table on either side.
std::vector<std::vector<Cell>> sideBySide(Cells cells) {
    std::vector<std::size_t> starts;
    std::vector<std::size_t> widths;
    for (const std::size_t column : columnsOf(cells)) {
        if (starts.empty() || column > starts.back() + widths.back()) {
            starts.push_back(column);
            widths.push_back(0);
        }
        ++widths.back();
    }
    if (starts.size() < 2)
        return {};
    std::vector<std::vector<Cell>> strips(starts.size());
    for (const Cell& cell : cells)
        strips[std::upper_bound(starts.begin(), starts.end(), cell.column) - starts.begin() - 1].push_back(cell);

    std::vector<std::vector<Cell>> tables;
    std::vector<Cells> previous;
    for (const std::vector<Cell>& strip : strips) {
        const std::vector<Cells> rows = rowsBelowTitles(strip);
        if (tables.empty() || areTablesApart(previous, rows))
            tables.emplace_back();
        tables.back().insert(tables.back().end(), strip.begin(), strip.end());
        if (rows.size() > 1)
            previous = rows;
    }
    return tables;
}

void addParagraphs(DocumentBuilder& builder, Cells cells) {
    for (const Cell& cell : cells)
        builder.paragraph(collapsed(cell.text));
}

/// How many rows stand above the header. Titles have one cell. "Exported, 1 May" has two, over a much wider table.
std::size_t countTitleRows(const std::vector<Cells>& rows) {
    const auto isPair = [](Cells row) { return row.size() == 2 && row[1].column == row[0].column + 1; };
    const auto wide = std::find_if(rows.begin(), rows.end(), [&](Cells row) { return row.size() > 1 && !isPair(row); });
    if (wide != rows.end() && wide + 1 != rows.end() && wide->size() >= narrowestUnderPairs && (wide + 1)->size() > 2 &&
        !hasFigure(*wide) && wide - rows.begin() <= mostRowsAboveHeader)
        return wide - rows.begin();
    const auto header = std::find_if(rows.begin(), rows.end(), [](Cells row) { return row.size() > 1; });
    // A lone cell over the second of two columns is a header whose corner is blank.
    const bool hasBlankCorner =
        header != rows.begin() && header->size() == 2 && (header - 1)->front().column == header->back().column;
    return header - rows.begin() - (hasBlankCorner ? 1 : 0);
}

void addTitledTable(DocumentBuilder& builder, Cells cells) {
    const std::vector<Cells> rows = rowsOf(cells);
    for (const Cells row : std::span(rows).first(countTitleRows(rows))) {
        builder.paragraph(collapsed(row[0].text) +
                          (row.size() == 1 ? "" : (row[0].text.ends_with(':') ? " " : ", ") + collapsed(row[1].text)));
        cells = cells.subspan(row.size());
    }
    addTable(builder, cells);
}

void addRegion(DocumentBuilder& builder, Cells cells, int depth, const Work& work) {
    const auto write = [&](Cells table) {
        const auto parts = depth < deepestCut ? sideBySide(table) : std::vector<std::vector<Cell>>();
        if (parts.size() < 2) {
            addTitledTable(builder, table);
            return;
        }
        for (const std::vector<Cell>& part : parts) {
            Grid grid;
            for (const Cell& cell : part)
                grid.addView(cell.row, cell.column, cell.text);
            addRegion(builder, grid.sorted(), depth + 1, work);
        }
    };

    const std::vector<Cells> bands = bandsOf(cells);
    const auto isTable = [](Cells band) { return !rowsBelowTitles(band).empty(); };
    for (auto band = bands.begin(); band != bands.end(); ++band) {
        work.throwIfStopped();
        if (!isTable(*band)) {
            addParagraphs(builder, *band);
            continue;
        }
        GrowingTable table(*band);
        for (;;) {
            const auto next = std::find_if(band + 1, bands.end(), isTable);
            if (next == bands.end() || !table.isContinuedBy(*next))
                break;
            table.extendTo(*next);
            band = next;
        }
        write(table.cells());
    }
}

} // namespace

void addSheet(DocumentBuilder& builder, Cells cells, const Work& work) {
    if (cells.size() > 1 && columnsOf(cells).size() == 1)
        addTable(builder, cells);
    else
        addRegion(builder, cells, 0, work);
}

} // namespace chunkscope::office
