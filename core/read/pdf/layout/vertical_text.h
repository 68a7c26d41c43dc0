#pragma once

#include "core/read/pdf/page/page_marks.h"

namespace chunkscope::pdf {

/// Finds Chinese and Japanese that is set in columns of upright glyphs, as browsers and word processors do without a
/// vertical font, and gives those glyphs the direction downwards. The rest of the reader then treats them as lines.
void findVerticalText(std::vector<Glyph>& glyphs);

} // namespace chunkscope::pdf
