#pragma once

#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// Makes one line of the rows of each display formula: its numerators, limits and indices, and its further lines.
/// `rows` are those of one column, in reading order.
std::vector<Line> withFormulasJoined(std::vector<Line> rows);

} // namespace chunkscope::pdf
