#pragma once

#include "core/read/pdf/page/page_marks.h"

// What is drawn through or beside upright glyphs, and changes what they say. The boxes are turned as the glyphs are.
namespace chunkscope::pdf {

/// Marks the glyphs that a level stroke runs through from end to end. Gives, for each stroke, whether it is such a one.
std::vector<bool> markStruckGlyphs(std::vector<Glyph>& glyphs, const std::vector<Box>& strokes);

/// Puts ☒ or ☐ among the glyphs, next to each box's label. A drawn square counts only if it has a label. Gives
/// the places of those that count.
std::vector<Box> addCheckBoxes(std::vector<Glyph>& glyphs, std::vector<CheckBox> boxes);

} // namespace chunkscope::pdf
