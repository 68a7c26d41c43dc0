#pragma once

#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The cells of a table's row, trimmed. A pipe table's row may lack its outer pipes. A row in HTML, which a Markdown
/// file may hold, gives what its `<td>` and `<th>` enclose.
std::vector<Span> cellsOf(std::string_view text, Span row);

/// Whether the row is the line of dashes under a pipe table's first row.
bool isDelimiterRow(std::string_view text, const Block& row);

/// Values that share a label. Neither list has empty spans.
struct Column {
    /// From the top header row down.
    std::vector<Span> headers;
    std::vector<Span> cells;

    /// So many of the first cells may be headers too: a reader cannot always tell a second header row from data.
    static constexpr std::size_t mostHiddenHeaders = 3;
};

/// The columns of every table.
std::vector<Column> columnsOf(const Document& document);

} // namespace chunkscope::cleaning
