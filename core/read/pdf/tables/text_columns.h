#pragma once

#include "core/read/pdf/tables/table.h"

namespace chunkscope::pdf {

/// The borders between the columns in which the entries of these rows of text stand, from the left. A few entries may
/// cross a border, as a heading over several columns does.
std::vector<float> bordersBetween(const std::vector<std::vector<Entry>>& rows);

} // namespace chunkscope::pdf
