#include "core/read/pdf/flow/sheet_blocks.h"

#include "core/read/pdf/flow/formulas.h"
#include "core/read/pdf/flow/paragraphs.h"
#include "core/read/pdf/order/columns.h"
#include "core/read/pdf/order/reading_order.h"
#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/tables/find_tables.h"

#include <cmath>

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

bool isUnderlined(const Line& line, const Sheet& sheet) {
    const std::vector<Rule>& rules = sheet.levelRules;
    auto rule =
        std::partition_point(rules.begin(), rules.end(), [&](const Rule& r) { return r.at < line.baseline - 1; });
    for (; rule != rules.end() && rule->at < line.box.bottom + 1; ++rule)
        if (std::abs(rule->from - line.box.left) < line.size && std::abs(rule->to - line.box.right) < line.size)
            return !line.isLink;
    return false;
}

void addColumn(std::vector<DraftBlock>& blocks, Column column, const Sheet& sheet, const BodyType& body,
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
            blocks.push_back({.kind = BlockKind::Table, .table = std::move(*table)});
    };
    std::vector<Line> rows = withFormulasJoined(rowsInReadingOrder(std::move(column.lines), sheet.recognized));
    for (DraftBlock& block : paragraphsOf(std::move(rows), setting)) {
        block.column = setting.column;
        block.underlined = block.lines.size() == 1 && isUnderlined(block.lines.front(), sheet);
        addTablesAbove(block.lines.front().box.midY());
        blocks.push_back(std::move(block));
    }
    addTablesAbove(std::numeric_limits<float>::max());
}

void addEach(std::vector<DraftBlock>& blocks, std::vector<Line>& lines, BlockKind kind) {
    for (Line& line : lines) {
        blocks.push_back({.kind = kind, .inDrawing = true});
        blocks.back().lines.push_back(std::move(line));
    }
}

} // namespace

std::vector<DraftBlock> blocksOf(Sheet sheet, const BodyType& body, const std::set<std::string>& bookmarks) {
    std::vector<Table> tables = takeRuledTables(sheet, body.monospaced());
    std::vector<Line> upright;
    std::vector<Line> sideways;
    upright.reserve(sheet.lines.size());
    for (Line& line : sheet.lines)
        (line.sideways ? sideways : upright).push_back(std::move(line));

    std::vector<DraftBlock> blocks;
    addEach(blocks, sheet.headers, BlockKind::Furniture);
    for (Column& column : intoColumns(std::move(upright), std::move(tables), body.size()))
        addColumn(blocks, std::move(column), sheet, body, bookmarks);
    addEach(blocks, sideways, BlockKind::Paragraph);
    addEach(blocks, sheet.comments, BlockKind::Paragraph);
    addEach(blocks, sheet.footers, BlockKind::Furniture);

    for (DraftBlock& block : blocks) {
        const Box last = block.lines.empty() ? block.table.box : block.lines.back().box;
        block.page = sheet.page;
        block.endDepth = (last.bottom - sheet.bounds.top) / sheet.bounds.height();
        // A drawing that is not much higher than the text is a banner behind it.
        block.inDrawing =
            block.inDrawing || std::any_of(sheet.drawings.begin(), sheet.drawings.end(), [&](const Box& box) {
                return box.holdsMiddleOf(last) && box.height() > 6 * last.height();
            });
    }
    return blocks;
}

} // namespace chunkscope::pdf
