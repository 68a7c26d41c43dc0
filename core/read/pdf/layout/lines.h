#pragma once

#include "core/read/pdf/page/page_marks.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// A gap of this many ems ends a line: wider than a space, narrower than the gutter between columns.
constexpr float lineGap = 0.8F;

/// The lines that upright glyphs form, in the order in which they were begun. Text that is printed twice, for a
/// shadow or for weight, comes once.
std::vector<Line> linesOf(std::vector<Glyph> glyphs);

} // namespace chunkscope::pdf
