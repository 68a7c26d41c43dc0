#pragma once

#include "core/clean/table_cells.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The strings and numbers of any JSON in a text, as one column for each key. Its headers are the enclosing key, if
/// there is one, and its own: `{"patient": {"name": "Ann"}}` has the cell `Ann` under `patient` and `name`.
std::vector<Column> jsonColumnsOf(std::string_view text);

} // namespace chunkscope::cleaning
