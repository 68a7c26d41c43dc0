#include "core/read/pdf/mupdf/typeface.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace chunkscope::pdf {

namespace {

/// The mean advance of a text font's glyphs, in ems, and the range that real fonts keep to.
constexpr float usualAdvance = 0.55F;
constexpr float leastAdvance = 0.2F;
constexpr float mostAdvance = 1.5F;

bool mentions(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

float type3Em(fz_context* context, fz_font* font) {
    constexpr int glyphs = 256;
    float sum = 0;
    float count = 0;
    for (int glyph = 0; glyph < glyphs; ++glyph) {
        const float advance = fz_advance_glyph(context, font, glyph, 0);
        sum += std::max(advance, 0.0F);
        count += advance > 0 ? 1 : 0;
    }
    const float mean = count > 0 ? sum / count : usualAdvance;
    return mean < leastAdvance || mean > mostAdvance ? mean / usualAdvance : 1;
}

} // namespace

Typeface typefaceOf(fz_context* context, fz_font* font) {
    std::string_view name = fz_font_name(context, font);
    name.remove_prefix(name.find('+') + 1);
    return {
        fz_font_is_bold(context, font) != 0 || mentions(name, {"Bold", "bold", "BOLD", "Black", "Heavy", "Demi",
                                                               "L-Medi", "CMBX", "SFBX", "SFSX", "-Bd", "TB"}),
        (fz_font_is_monospaced(context, font) != 0 && !mentions(name, {"Sun", "Hei", "Ming", "Mincho", "Gothic"})) ||
            (mentions(name, {"Mono", "Courier", "Consol", "CMTT", "SFTT", "NimbusMon", "Typewriter", "Menlo", "Monaco",
                             "Inconsolata", "LetterGothic", "SourceCode", "FiraCode"}) &&
             !mentions(name, {"Monotype"})),
        fz_font_t3_procs(context, font) != nullptr ? type3Em(context, font) : 1};
}

} // namespace chunkscope::pdf
