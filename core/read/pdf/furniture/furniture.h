#pragma once

// core/read/pdf/furniture finds what stands on a page but is not its content, and moves it to the sheet's headers and
// footers. running_lines.cpp compares pages with each other; the other files judge one page by itself.

#include "core/read/pdf/page/body_type.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// Moves running headers and footers and page numbers from the sheets' lines to their headers and footers.
void separateRunningLines(std::vector<Sheet>& sheets, const BodyType& body);

/// The same for what one page shows by itself: line numbers, stamps along the margin and slanted watermarks.
void separateMarginalia(Sheet& sheet, const BodyType& body);

/// The same for furigana: the small kana that give the reading of the ideographs under them.
void separateFurigana(Sheet& sheet);

} // namespace chunkscope::pdf
