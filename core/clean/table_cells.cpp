#include "core/clean/table_cells.h"

#include "core/base/utf8.h"

namespace chunkscope::cleaning {

std::vector<Span> cellsOf(std::string_view text, Span row) {
    std::vector<Span> cells;
    std::size_t start = row.start + (text[row.start] == '|' ? 1 : 0);
    for (std::size_t at = start; at < row.end; ++at) {
        if (text[at] == '|' && text[at - 1] != '\\') {
            cells.push_back(trimmed(text, {start, at}));
            start = at + 1;
        }
    }
    if (start < row.end)
        cells.push_back(trimmed(text, {start, row.end}));
    return cells;
}

std::vector<Column> columnsOf(const Document& document) {
    std::vector<Column> columns;
    std::size_t first = 0; // of the present table
    for (const Block& block : document.blocks) {
        if (block.kind != BlockKind::Row) {
            first = columns.size();
        } else if (block.level != Block::headerRow) {
            const std::vector<Span> cells = cellsOf(document.text, block.span);
            for (std::size_t i = 0; i < cells.size() && first + i < columns.size(); ++i)
                if (!cells[i].empty())
                    columns[first + i].cells.push_back(cells[i]);
        } else if (first == columns.size()) {
            for (const Span header : cellsOf(document.text, block.span))
                columns.push_back({header});
        }
    }
    return columns;
}

} // namespace chunkscope::cleaning
