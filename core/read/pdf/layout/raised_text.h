#pragma once

#include "core/read/pdf/page/page_marks.h"

namespace chunkscope::pdf {

/// Type at most this share of the size beside it can be an index, an exponent or the mark of a note.
constexpr float indexSize = 0.89F;

/// Rewrites the raised and lowered digits of a line as `raised` and `lowered` do, so that they join no number: 10⁴,
/// $30², H₂O. The glyphs come from left to right, with their spaces found.
void writeRaisedText(std::vector<Glyph>& glyphs);

} // namespace chunkscope::pdf
