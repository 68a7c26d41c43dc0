#include "core/read/containers/sheet_layout.h"

#include "core/base/utf8.h"
#include "core/read/containers/grid_table.h"
#include "core/read/containers/header_rows.h"

#include <algorithm>
#include <set>
#include <utility>

namespace chunkscope::containers {

namespace {

/// So many blank rows part two tables of the same shape. Fewer are spacing inside one.
constexpr std::size_t blankRowsBetweenTables = 3;
/// Rows of two cells are notes above a header of so many columns, and part of a narrower table.
constexpr std::size_t narrowestUnderPairs = 4;
/// A wider row that comes later than this is a ragged row of the table, not its header.
constexpr std::size_t mostRowsAboveHeader = 12;
/// How often a sheet is cut into rows of tables and these into columns.
constexpr int deepestCut = 2;

bool sameTexts(Cells a, Cells b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Cell& x, const Cell& y) { return x.text() == y.text(); });
}

/// The runs of rows that have no blank row between them. Tables that touch only at a corner are apart too.
std::vector<Cells> bandsOf(Cells cells) {
    std::vector<Cells> bands;
    std::size_t wideRows = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    forEachRow(cells, [&](Cells row) {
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
    });
    return bands;
}

/// A band from its first row that has several cells.
Cells belowTitles(Cells band) {
    while (firstRow(band).size() == 1)
        band = band.subspan(1);
    return band;
}

bool hasSeveralRows(Cells cells) {
    return !cells.empty() && cells.front().row != cells.back().row;
}

/// A table that the bands below it may continue.
class GrowingTable {
public:
    explicit GrowingTable(Cells band) : cells_(band), header_(firstRow(belowTitles(band))), unsurveyed_(band) {}

    Cells cells() const { return cells_; }

    /// Also takes in the lone labels between the table and the band.
    void extendTo(Cells band) {
        cells_ = {cells_.data(), band.data() + band.size()};
        unsurveyed_ = band;
    }

    bool isContinuedBy(Cells band) {
        survey();
        const std::vector<Cells> rows = firstRows(belowTitles(band), 2);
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
    /// Waits until another band follows, which spares the work for a sheet that is one large table.
    void survey() {
        for (const Cell& cell : belowTitles(std::exchange(unsurveyed_, {}))) {
            columns_.insert(cell.column);
            if (cell.row != header_.front().row && isFigure(cell))
                figureColumns_.insert(cell.column);
        }
    }

    Cells cells_;
    Cells header_;
    Cells unsurveyed_;
    std::set<std::size_t> columns_;
    std::set<std::size_t> figureColumns_;
};

/// Whether most rows below the header open with a name.
bool namesItsRows(Cells table) {
    std::size_t rows = 0;
    std::size_t named = 0;
    forEachRow(table, [&](Cells row) {
        named += rows++ > 0 && countCodePoints(row[0].text()) > 1 && !isFigure(row[0]) ? 1 : 0;
    });
    return 2 * named >= rows;
}

/// For the cells on either side of a blank column, which may also be a spacer inside one table.
bool areTablesApart(Cells left, Cells right) {
    if (!hasSeveralRows(left) || !hasSeveralRows(right) || hasFigure(firstRow(right)))
        return false;
    const bool startLevel = left.front().row == right.front().row;
    const bool endLevel = left.back().row == right.back().row;
    // Columns of figures alone have their rows' names on the left.
    if ((startLevel || endLevel) && namesItsRows(left) && !namesItsRows(right))
        return false;
    return !startLevel || !endLevel || sameTexts(firstRow(left), firstRow(right));
}

/// The cells from each of these columns up to the next.
std::vector<std::vector<Cell>> cutAtColumns(Cells cells, const std::vector<std::uint32_t>& starts) {
    const auto stripOf = [&](const Cell& cell) {
        return std::upper_bound(starts.begin(), starts.end(), cell.column) - starts.begin() - 1;
    };
    std::vector<std::size_t> sizes(starts.size());
    for (const Cell& cell : cells)
        ++sizes[stripOf(cell)];
    std::vector<std::vector<Cell>> strips(starts.size());
    for (std::size_t strip = 0; strip < strips.size(); ++strip)
        strips[strip].reserve(sizes[strip]);
    for (const Cell& cell : cells)
        strips[stripOf(cell)].push_back(cell);
    return strips;
}

/// The first column of each of the tables that stand side by side, with a blank column between them.
std::vector<std::uint32_t> tableStarts(Cells cells) {
    std::vector<std::uint32_t> starts;
    std::uint32_t before = 0;
    for (const std::uint32_t column : columnsOf(cells))
        if (const bool touches = std::exchange(before, column) + 1 == column; starts.empty() || !touches)
            starts.push_back(column);
    if (starts.size() < 2)
        return starts;

    const std::vector<std::vector<Cell>> strips = cutAtColumns(cells, starts);
    std::vector<std::uint32_t> tables;
    Cells previous;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Cells strip = belowTitles(strips[index]);
        if (tables.empty() || areTablesApart(previous, strip))
            tables.push_back(starts[index]);
        if (hasSeveralRows(strip))
            previous = strip;
    }
    return tables;
}

/// A table from its header on. Titles have one cell. "Exported, 1 May" has two, over a much wider table.
Cells fromHeader(Cells cells, const GridShape& shape) {
    const auto from = [&](const Cell* start) { return Cells(start, cells.data() + cells.size()); };
    const auto isPair = [](Cells row) { return row.size() == 2 && row[1].column == row[0].column + 1; };
    const std::vector<Cells> rows = firstRows(cells, mostRowsAboveHeader + 2);
    auto header = std::find_if(rows.begin(), rows.end(), [&](Cells row) { return row.size() > 1 && !isPair(row); });
    const bool isWide = header != rows.end() && header + 1 != rows.end() && header->size() >= narrowestUnderPairs &&
                        (header + 1)->size() > 2 && !hasFigure(*header);
    if (!isWide)
        header = std::find_if(rows.begin(), rows.end(), [](Cells row) { return row.size() > 1; });
    if (header == rows.end())
        return belowTitles(cells);
    // A lone cell over the second of two columns is a header whose corner is blank.
    if (header != rows.begin() && header->size() == 2 && (header - 1)->front().column == header->back().column)
        return from((header - 1)->data());
    while (header != rows.begin() && isMergedIntoHeader(*(header - 1), *header, shape))
        --header;
    return from(header->data());
}

struct SheetWriter {
    void addTitledTable(Cells cells) {
        const Cells table = fromHeader(cells, shape);
        forEachRow(cells.first(cells.size() - table.size()), [&](Cells row) {
            std::string title = collapsed(row[0].text());
            if (row.size() > 1)
                title.append(title.ends_with(':') ? " " : ", ").append(collapsed(row[1].text()));
            builder.paragraph(title);
        });
        addTable(builder, table, shape, work);
    }

    void addTablesSideBySide(Cells cells, int depth) {
        const auto starts = depth < deepestCut ? tableStarts(cells) : std::vector<std::uint32_t>();
        if (starts.size() < 2) {
            addTitledTable(cells);
            return;
        }
        for (const std::vector<Cell>& part : cutAtColumns(cells, starts))
            addRegion(part, depth + 1);
    }

    void addRegion(Cells cells, int depth) {
        const std::vector<Cells> bands = bandsOf(cells);
        const auto isTable = [](Cells band) { return !belowTitles(band).empty(); };
        for (auto band = bands.begin(); band != bands.end(); ++band) {
            work.throwIfStopped();
            if (!isTable(*band)) {
                for (const Cell& cell : *band)
                    builder.paragraph(collapsed(cell.text()));
                continue;
            }
            GrowingTable table(*band);
            for (;;) {
                work.throwIfStopped();
                const auto next = std::find_if(band + 1, bands.end(), isTable);
                if (next == bands.end() || !table.isContinuedBy(*next))
                    break;
                table.extendTo(*next);
                band = next;
            }
            addTablesSideBySide(table.cells(), depth);
        }
    }

    DocumentBuilder& builder;
    const GridShape& shape;
    const Work& work;
};

} // namespace

void addSheet(DocumentBuilder& builder, Cells cells, const GridShape& shape, const Work& work) {
    if (cells.size() > 1 && columnsOf(cells).size() == 1)
        addTable(builder, cells, shape, work);
    else
        SheetWriter{builder, shape, work}.addRegion(cells, 0);
}

} // namespace chunkscope::containers
