#pragma once

#include "core/read/pdf/page/page_marks.h"

namespace chunkscope::pdf {

/// Reorders the glyphs of a line from left-to-right into the order in which they are read, with their spaces. The
/// characters of one glyph keep their order. Says whether the line as a whole runs from right to left.
bool putInLogicalOrder(std::vector<Glyph>& glyphs, bool onRightToLeftPage);

} // namespace chunkscope::pdf
