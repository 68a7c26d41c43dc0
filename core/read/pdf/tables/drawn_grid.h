#pragma once

#include "core/read/pdf/tables/frame.h"
#include "core/read/pdf/tables/table.h"

#include <optional>

namespace chunkscope::pdf {

/// The table whose cells the frame's rules draw around these lines, not yet finished. None if the rules leave rows or
/// columns undivided that the text shows.
std::optional<Table> tableOfDrawnGrid(const Frame& frame, const Row& lines);

} // namespace chunkscope::pdf
