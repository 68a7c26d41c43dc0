#pragma once

#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// Joins the words that a short stroke on their baseline links, with "_". That is how TeX draws the character.
void addDrawnUnderscores(std::vector<Line>& lines, std::vector<Box> strokes);

} // namespace chunkscope::pdf
