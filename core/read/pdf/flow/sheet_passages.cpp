#include "core/read/pdf/flow/sheet_passages.h"

#include "core/read/pdf/flow/paragraphs.h"
#include "core/read/pdf/layout/text_shape.h"
#include "core/read/pdf/order/columns.h"
#include "core/read/pdf/order/reading_order.h"
#include "core/read/pdf/tables/find_tables.h"

namespace chunkscope::pdf {

namespace {

/// A table fills a column as well as a line of text does for every this many ems of its height.
constexpr float emsPerLine = 2;

struct Column {
    std::vector<Line> lines;
    std::vector<Table> tables;
};

std::vector<Column> intoColumns(std::vector<Line> lines, std::vector<Table> tables, float em) {
    std::vector<Patch> patches;
    patches.reserve(lines.size() + tables.size());
    for (const Line& line : lines)
        patches.push_back({line.box, isProse(line) ? 1.0F : 0.0F, line.order, patches.size()});
    for (const Table& table : tables)
        patches.push_back({table.box, table.box.height() / (emsPerLine * em), table.order, patches.size()});
    std::vector<Column> columns;
    for (const std::vector<Patch>& part : columnsOf(std::move(patches), em, mostlyRightToLeft(lines))) {
        Column& column = columns.emplace_back();
        column.lines.reserve(part.size());
        for (const Patch& patch : part) {
            if (patch.id < lines.size())
                column.lines.push_back(std::move(lines[patch.id]));
            else
                column.tables.push_back(std::move(tables[patch.id - lines.size()]));
        }
    }
    return columns;
}

void addColumn(std::vector<Passage>& passages, Column column, const Sheet& sheet, const BodyType& body,
               const std::set<std::string>& bookmarks) {
    Setting setting{body, {}, sheet.recognized, bookmarks};
    for (const Line& line : column.lines)
        setting.column.add(line.box);
    for (Table& table : takeUnruledTables(column.lines, sheet, body.monospaced()))
        column.tables.push_back(std::move(table));
    std::sort(column.tables.begin(), column.tables.end(),
              [](const Table& a, const Table& b) { return a.box.top < b.box.top; });

    auto table = column.tables.begin();
    const auto addTablesAbove = [&](float y) {
        for (; table != column.tables.end() && table->box.midY() < y; ++table)
            passages.push_back({.kind = BlockKind::Table, .table = std::move(*table)});
    };
    for (Passage& passage : paragraphsOf(rowsInReadingOrder(std::move(column.lines), sheet.recognized), setting)) {
        addTablesAbove(passage.lines.front().box.midY());
        passages.push_back(std::move(passage));
    }
    addTablesAbove(std::numeric_limits<float>::max());
}

void addEach(std::vector<Passage>& passages, std::vector<Line>& lines, BlockKind kind) {
    for (Line& line : lines) {
        passages.push_back({.kind = kind, .inDrawing = true});
        passages.back().lines.push_back(std::move(line));
    }
}

} // namespace

std::vector<Passage> passagesOf(Sheet sheet, const BodyType& body, const std::set<std::string>& bookmarks) {
    std::vector<Table> tables = takeRuledTables(sheet, body.monospaced());
    std::vector<Line> upright;
    std::vector<Line> sideways;
    upright.reserve(sheet.lines.size());
    for (Line& line : sheet.lines)
        (line.sideways ? sideways : upright).push_back(std::move(line));

    std::vector<Passage> passages;
    addEach(passages, sheet.headers, BlockKind::Furniture);
    for (Column& column : intoColumns(std::move(upright), std::move(tables), body.size()))
        addColumn(passages, std::move(column), sheet, body, bookmarks);
    addEach(passages, sideways, BlockKind::Paragraph);
    addEach(passages, sheet.footers, BlockKind::Furniture);

    for (Passage& passage : passages) {
        const Box last = passage.lines.empty() ? passage.table.box : passage.lines.back().box;
        passage.page = sheet.page;
        passage.endDepth = (last.bottom - sheet.bounds.top) / sheet.bounds.height();
        // A drawing that is not much higher than the text is a banner behind it.
        passage.inDrawing =
            passage.inDrawing || std::any_of(sheet.drawings.begin(), sheet.drawings.end(), [&](const Box& box) {
                return box.holdsMiddleOf(last) && box.height() > 6 * last.height();
            });
    }
    return passages;
}

} // namespace chunkscope::pdf
