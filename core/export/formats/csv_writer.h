#pragma once

#include <string_view>

namespace chunkscope {

/// Takes off the apostrophe that keeps a spreadsheet from reading a cell as a formula, a number or a date.
std::string_view unguardedCell(std::string_view cell);

} // namespace chunkscope
