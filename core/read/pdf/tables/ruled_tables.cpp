#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/tables/drawn_grid.h"
#include "core/read/pdf/tables/find_tables.h"
#include "core/read/pdf/tables/text_grid.h"

namespace chunkscope::pdf {

namespace {

/// The share of its cells that a table fills. The grid of a chart has next to no text in it.
constexpr float leastFilled = 0.2F;
/// Beside a drawing, which a table has only as an icon or a photo, it must be fuller.
constexpr float leastFilledWithDrawing = 0.6F;
/// A cell with more words than this is a column of the page, inside a border.
constexpr std::size_t longestCell = 350;
/// A header that has no rule above it stands at most this many ems above the first rule.
constexpr float headerReach = 1.2F;

bool isPlausible(const Table& table, const Sheet& sheet, const Frame& frame) {
    const auto pairs =
        std::count_if(table.rows.begin(), table.rows.end(), [](const Cells& row) { return countFilled(row) >= 2; });
    const float needed = holdsDrawing(sheet, frame.box) ? leastFilledWithDrawing : leastFilled;
    std::size_t longest = 0;
    for (const Cells& row : table.rows)
        for (const Cell& cell : row)
            longest = std::max(longest, cell.size());
    return pairs >= (frame.level.size() + frame.upright.size() > 2 ? 2 : 3) &&
           (longest <= longestCell || table.rows.size() > 3) &&
           static_cast<float>(table.filledCells()) >= needed * static_cast<float>(table.rows.size() * table.columns());
}

/// The lines inside the frame, and a row of headings that stands right on top of an open one.
Row linesOf(const Frame& frame, const Sheet& sheet, const std::vector<bool>& taken) {
    Row inside;
    Row above;
    for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
        const Line& line = sheet.lines[i];
        if (taken[i] || line.box.overlapX(frame.box) <= 0)
            continue;
        if (frame.box.holdsMiddleOf(line.box))
            inside.push_back(&line);
        else if (line.baseline < frame.box.top && line.baseline > frame.box.top - headerReach * line.size)
            above.push_back(&line);
    }
    // The heading of a report's item may stand between the same rules as the list that opens it.
    const auto top =
        std::min_element(inside.begin(), inside.end(), [](auto* a, auto* b) { return a->box.top < b->box.top; });
    if (top != inside.end() && (*top)->bold && (*top)->words.size() > 2 && divisionRank(**top) > 0 &&
        std::count_if(inside.begin(), inside.end(), [&](const Line* line) { return onOneRow(*line, **top); }) == 1)
        inside.erase(top);
    if (frame.upright.empty() && above.size() >= 2 && std::none_of(above.begin(), above.end(), [](const Line* line) {
            return isProse(*line) || startsCaption(*line);
        }))
        inside.insert(inside.end(), above.begin(), above.end());
    return inside;
}

/// Whether the text of a frame that draws no cells is more than a boxed note.
bool standsInColumns(const Row& lines) {
    const std::vector<Row> rows = rowsOf(lines);
    const auto celled = std::count_if(rows.begin(), rows.end(), [](const Row& row) {
        return hasCells(row) && (row.size() > 3 || !isProse(*row.front()) || !isProse(*row.back()));
    });
    return celled >= 2 && 4 * static_cast<std::size_t>(celled) >= rows.size();
}

} // namespace

std::vector<Table> takeRuledTables(Sheet& sheet, bool monospacedBody) {
    std::vector<Table> tables;
    std::vector<bool> taken(sheet.lines.size());
    for (const Frame& frame : framesOf(sheet, monospacedBody)) {
        const Row lines = linesOf(frame, sheet, taken);
        // A mere box may hold anything. A table in it is found by its alignment later.
        const bool mereBox = frame.level.size() <= 2 && frame.upright.size() == 2;
        if (lines.size() < 3 || mereBox)
            continue;
        std::optional<Table> table = tableOfDrawnGrid(frame, lines);
        if (!table && (frame.upright.size() > 2 || standsInColumns(lines)))
            table = tableOfAlignedText(lines, sheet);
        if (!table)
            continue;
        table->finish(lines);
        if (!isPlausible(*table, sheet, frame))
            continue;
        for (const Line* line : lines)
            taken[static_cast<std::size_t>(line - sheet.lines.data())] = true;
        tables.push_back(std::move(*table));
    }
    if (!tables.empty())
        removeLines(sheet.lines, taken);
    return tables;
}

} // namespace chunkscope::pdf
