#include "core/clean/table_cells.h"

#include "core/base/utf8.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

std::vector<Span> htmlCellsOf(std::string_view text, Span row) {
    const std::string html = asciiLower(row.of(text));
    std::vector<Span> cells;
    bool isOpen = false;
    for (std::size_t at = html.find('<'); at != std::string::npos; at = html.find('<', at + 1)) {
        const bool closes = pointAt(html, at + 1) == '/';
        const std::size_t nameStart = at + (closes ? 2 : 1);
        const std::string_view name = Span{nameStart, skipWhile(html, nameStart, isAsciiLetter)}.of(html);
        if (!isListed(name, " td th tr "))
            continue;
        if (isOpen)
            cells.back().end = row.start + at;
        at = std::min(html.find('>', at), html.size() - 1);
        isOpen = !closes && name != "tr";
        if (isOpen)
            cells.push_back({row.start + at + 1, row.end});
    }
    for (Span& cell : cells)
        cell = trimmed(text, cell);
    return cells;
}

} // namespace

std::vector<Span> cellsOf(std::string_view text, Span row) {
    if (text[row.start] == '<')
        if (std::vector<Span> cells = htmlCellsOf(text, row); !cells.empty())
            return cells;
    constexpr std::size_t usualCells = 16;
    std::vector<Span> cells;
    cells.reserve(usualCells);
    text = text.substr(0, row.end);
    std::size_t start = row.start + (text[row.start] == '|' ? 1 : 0);
    for (std::size_t at = text.find('|', start); at != std::string_view::npos; at = text.find('|', at + 1)) {
        if (text[at - 1] != '\\') {
            cells.push_back(trimmed(text, {start, at}));
            start = at + 1;
        }
    }
    if (start < row.end)
        cells.push_back(trimmed(text, {start, row.end}));
    return cells;
}

bool isDelimiterRow(std::string_view text, const Block& row) {
    const std::string_view line = row.span.of(text);
    return row.level == Block::headerRow && line.find('-') != std::string_view::npos &&
           line.find_first_not_of("|-: \t") == std::string_view::npos;
}

std::vector<Column> columnsOf(const Document& document) {
    std::vector<Column> columns;
    std::size_t first = 0; // of the present table
    for (const Block& block : document.blocks) {
        if (block.kind != BlockKind::Row) {
            first = columns.size();
        } else if (!isDelimiterRow(document.text, block)) {
            const std::vector<Span> cells = cellsOf(document.text, block.span);
            columns.resize(std::max(columns.size(), first + cells.size()));
            for (std::size_t index = 0; index < cells.size(); ++index) {
                Column& column = columns[first + index];
                if (!cells[index].empty())
                    (block.level == Block::headerRow ? column.headers : column.cells).push_back(cells[index]);
            }
        }
    }
    return columns;
}

} // namespace chunkscope::cleaning
