#pragma once

#include "core/read/pdf/page/page_marks.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// The line that upright glyphs spell, which come from left to right and are not none. Accents join their letters,
/// right-to-left text is put in logical order, and a row of leader dots is shortened.
Line spelledLine(std::vector<Glyph>& glyphs, bool onRightToLeftPage);

} // namespace chunkscope::pdf
