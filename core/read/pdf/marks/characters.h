#pragma once

#include "core/read/pdf/marks/typeface.h"

namespace chunkscope::pdf {

/// The character that a code stands for in running text: U+FFFD for one that is none, a plain hyphen for the soft one,
/// and the ideograph for a radical that looks the same.
char32_t characterOf(int code);

/// The same for a glyph of the span. Where the font maps it to nothing or to a private code, its name, the tables of
/// symbol fonts and its shape are consulted; a digit's shape tells whether it is raised. Call it inside the guard.
char32_t characterAt(fz_context* context, KnownFont& font, const fz_text_span& span, int index);

} // namespace chunkscope::pdf
