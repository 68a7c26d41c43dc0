#pragma once

#include "core/read/pdf/tables/table.h"

namespace chunkscope::pdf {

/// The table that the lines form by their alignment, not yet finished. The sheet's rules among them help to find the
/// header and the rows.
Table tableOfAlignedText(const Row& lines, const Sheet& sheet);

} // namespace chunkscope::pdf
