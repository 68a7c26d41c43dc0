#pragma once

#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// The lines of one column as whole rows, from the top. Where lines stand side by side in no columns, as in formulas
/// and diagrams, they keep the order in which they were drawn. With `trustOrder` they keep it everywhere.
std::vector<Line> rowsInReadingOrder(std::vector<Line> lines, bool trustOrder);

} // namespace chunkscope::pdf
