#pragma once

#include <mupdf/fitz.h>

namespace chunkscope::pdf {

struct Typeface {
    bool bold = false;
    bool monospaced = false;
    /// Its em in the units of its nominal size. Bitmap fonts have units of their own.
    float em = 1;
};

/// Goes by the name as well, since the flags of embedded fonts are often missing. Call it inside the guard.
Typeface typefaceOf(fz_context* context, fz_font* font);

} // namespace chunkscope::pdf
