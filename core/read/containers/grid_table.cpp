#include "core/read/containers/grid_table.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/header_rows.h"
#include "core/read/inline_marks.h"

#include <algorithm>
#include <map>

namespace chunkscope::containers {

namespace {

/// A table may have this many places whatever it holds, and beyond that so many for each filled cell. Past both,
/// padding would outweigh the text and grow with the square of the file's size.
constexpr std::size_t placesAlwaysAllowed = 10'000;
constexpr std::size_t placesPerFilledCell = 32;
/// A column's name is repeated in every row of a sparse table, so it is cut to this many characters there.
constexpr std::size_t longestRepeatedName = 60;
/// In bytes. A merged cell with more is a passage of its own and no label, and is written once.
constexpr std::size_t longestRowLabel = 300;
/// A merged cell that is wider than this, with nothing to its right, is a note beside the table.
constexpr std::size_t widestLastLabel = 3;
/// The bytes of repeated labels that a table may have for each of its filled cells.
constexpr std::size_t labelBytesPerCell = longestRowLabel;
constexpr std::size_t rowsBetweenReports = 8192;

void addSparseTable(DocumentBuilder& builder, Cells cells, const Work& work) {
    std::map<std::size_t, std::string> names;
    forEachRow(cells, [&](Cells row) {
        work.throwIfStopped();
        std::vector<std::string> values;
        for (const Cell& cell : row) {
            const auto name = names.find(cell.column);
            values.push_back((name == names.end() ? "" : name->second + ": ") + collapsed(cell.text()));
            if (row.data() == cells.data())
                names[cell.column] = excerpt(withoutFurniture(cell.text()), longestRepeatedName);
        }
        builder.paragraph(joined(values, "; "));
    });
    const std::string warning = "A table that is nearly all empty cells is written as one paragraph for each row.";
    auto& warnings = builder.document().warnings;
    if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
        warnings.push_back(warning);
}

/// The merged cells that reach down into the rows still to come.
class RowLabels {
public:
    RowLabels(const GridShape& shape, std::size_t places, std::size_t cells)
        : shape_(shape), allowance_(cells * labelBytesPerCell), labels_(shape.merges.empty() ? 0 : places) {}

    void notice(const Cell& cell, std::size_t place, bool isLastInRow) {
        if (labels_.empty())
            return;
        const Merge extent = shape_.extentOf(cell);
        const bool isNote = cell.text().size() > longestRowLabel || (isLastInRow && extent.columns > widestLastLabel);
        labels_[place] = {cell.text(), isNote ? 0 : std::size_t{extent.row} + extent.rows};
    }

    /// Fills the blank places of a row that lie under one.
    void fill(std::vector<std::string_view>& places, std::size_t row) {
        for (std::size_t place = 0; place < labels_.size(); ++place) {
            const auto [text, endRow] = labels_[place];
            if (row < endRow && places[place].empty() && text.size() <= allowance_) {
                places[place] = text;
                allowance_ -= text.size();
            }
        }
    }

private:
    struct Label {
        std::string_view text;
        std::size_t endRow = 0;
    };

    const GridShape& shape_;
    std::size_t allowance_;
    std::vector<Label> labels_;
};

} // namespace

void addTable(DocumentBuilder& builder, Cells cells, const GridShape& shape, const Work& work) {
    const std::vector<std::uint32_t> columns = columnsOf(cells);
    std::size_t rowCount = 0;
    forEachRow(cells, [&](Cells /*row*/) { ++rowCount; });
    if (rowCount * columns.size() > std::max(placesAlwaysAllowed, cells.size() * placesPerFilledCell)) {
        addSparseTable(builder, cells, work);
        return;
    }
    // Growing by doubling would hold a large table's text twice for a moment.
    if (Document& document = builder.document(); rowCount > rowsBetweenReports) {
        std::size_t bytes = (rowCount + 2) * (columns.size() * std::string_view(" |  ").size() + 2);
        for (const Cell& cell : cells)
            bytes += cell.text().size();
        document.text.reserve(document.text.size() + bytes);
        document.blocks.reserve(2 * document.blocks.size() + rowCount + 2);
    }

    const std::size_t headerRows = countHeaderRows(cells, shape);
    builder.startTable(columns.size(), headerRows);
    RowLabels labels(shape, columns.size(), cells.size());
    std::vector<std::string_view> places;
    std::size_t written = 0;
    forEachRow(cells, [&](Cells row) {
        places.assign(columns.size(), {});
        auto column = columns.begin();
        for (const Cell& cell : row) {
            column = *column == cell.column ? column : std::lower_bound(column, columns.end(), cell.column);
            const auto place = static_cast<std::size_t>(column++ - columns.begin());
            places[place] = cell.text();
            labels.notice(cell, place, &cell == &row.back());
        }
        if (written >= headerRows)
            labels.fill(places, row.front().row);
        builder.row(places);
        if (++written % rowsBetweenReports == 0)
            work.report("Writing a table", static_cast<double>(written) / static_cast<double>(rowCount));
    });
    builder.endTable();
}

} // namespace chunkscope::containers
