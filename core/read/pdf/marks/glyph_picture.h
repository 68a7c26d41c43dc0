#pragma once

#include <mupdf/fitz.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace chunkscope::pdf {

/// One glyph, drawn upright so that its shape can be examined. Coordinates are pixels from the glyph's origin, with y
/// growing upwards. Make it inside the guard.
class GlyphPicture {
public:
    static constexpr int pixelsPerEm = 48;
    static constexpr int least = -16;
    static constexpr int most = 64;

    /// `em` is Typeface::em. A glyph that is far larger than its em stays blank.
    GlyphPicture(fz_context* context, fz_font* font, int glyph, float em) {
        fz_matrix scale = fz_scale(pixelsPerEm / em, pixelsPerEm / em);
        const fz_irect area{least, least, most, most};
        fz_pixmap* drawn = fz_render_glyph_pixmap(context, font, glyph, &scale, &area, 8);
        if (drawn == nullptr)
            return;
        for (int y = std::max(drawn->y, least); y < std::min(drawn->y + drawn->h, most); ++y)
            for (int x = std::max(drawn->x, least); x < std::min(drawn->x + drawn->w, most); ++x)
                ink_[y - least][x - least] =
                    drawn->samples[(y - drawn->y) * drawn->stride + std::ptrdiff_t{x - drawn->x + 1} * drawn->n - 1];
        fz_drop_pixmap(context, drawn);
    }

    /// How much of the pixel is covered, from 0 to 1. Both coordinates are at least `least` and below `most`.
    float ink(int x, int y) const { return static_cast<float>(ink_[y - least][x - least]) / UINT8_MAX; }
    bool isInked(int x, int y) const { return ink(x, y) > 0.3F; }

private:
    std::array<std::array<std::uint8_t, most - least>, most - least> ink_{};
};

} // namespace chunkscope::pdf
