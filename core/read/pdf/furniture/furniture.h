#pragma once

#include "core/read/pdf/layout/body_type.h"
#include "core/read/pdf/layout/sheet.h"

namespace chunkscope::pdf {

/// Moves running headers and footers and page numbers from the sheets' lines to their headers and footers.
void separateRunningLines(std::vector<Sheet>& sheets, const BodyType& body);

/// The same for what one page shows by itself: line numbers, stamps along the margin and slanted watermarks.
void separateMarginalia(Sheet& sheet, const BodyType& body);

} // namespace chunkscope::pdf
