#pragma once

#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The cells of a pipe table's row, trimmed. A row may lack its outer pipes.
std::vector<Span> cellsOf(std::string_view text, Span row);

struct Column {
    Span header;
    /// Those below the header that are not empty.
    std::vector<Span> cells;
};

/// The columns of every table that has a header.
std::vector<Column> columnsOf(const Document& document);

} // namespace chunkscope::cleaning
