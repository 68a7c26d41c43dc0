#include "core/read/pdf/marks/typeface.h"

#include "core/read/pdf/marks/glyph_picture.h"
#include "core/read/symbol_fonts.h"
#include "core/text/letters.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace chunkscope::pdf {

namespace {

/// The mean advance of a text font's glyphs, in ems, and the range that real fonts keep to.
constexpr float usualAdvance = 0.55F;
constexpr float leastAdvance = 0.2F;
constexpr float mostAdvance = 1.5F;
/// In ems: the stems of regular small letters are thinner, and those of bold ones thicker. Capitals have more.
constexpr float boldStem = 0.112F;
constexpr float boldCapitalStem = 0.128F;
/// The tangent by which an italic stem leans at least.
constexpr float italicLean = 0.13F;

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

Typeface typefaceOf(fz_context* context, fz_font* font) {
    std::string_view name = fz_font_name(context, font);
    name.remove_prefix(name.find('+') + 1);
    const bool type3 = fz_font_t3_procs(context, font) != nullptr;
    return {
        fz_font_is_bold(context, font) != 0 || mentions(name, {"Bold", "bold", "BOLD", "Black", "Heavy", "Demi",
                                                               "L-Medi", "CMBX", "SFBX", "SFSX", "-Bd", "TB"}),
        (fz_font_is_monospaced(context, font) != 0 && !mentions(name, {"Sun", "Hei", "Ming", "Mincho", "Gothic"})) ||
            (mentions(name, {"Mono", "Courier", "Consol", "CMTT", "CMSLTT", "CMITT", "SFTT", "NimbusMon", "Typewriter",
                             "Menlo", "Monaco", "Inconsolata", "LetterGothic", "SourceCode", "FiraCode"}) &&
             !mentions(name, {"Monotype"})),
        fz_font_is_italic(context, font) != 0 || mentions(name, {"Ital", "Obli", "-It", "CMTI", "CMSL", "SFTI"}),
        mentions(name,
                 {"Math", "CMMI", "CMSY", "CMEX", "MSAM", "MSBM", "MTMI", "MTSY", "MTEX", "txmi", "txsy", "txex"}),
        isSymbolFont(name),
        type3,
        type3 ? type3Em(context, font) : 1};
}

/// The first stroke from the left in a row of a glyph's picture, in ems.
struct Stem {
    float middle = 0;
    float width = 0;
};

Stem stemAt(const GlyphPicture& picture, float height) {
    const auto y = static_cast<int>(height * GlyphPicture::pixelsPerEm);
    float ink = 0;
    float moment = 0;
    for (int x = GlyphPicture::least; x < GlyphPicture::most && (ink == 0 || picture.ink(x, y) > 0); ++x) {
        ink += picture.ink(x, y);
        moment += picture.ink(x, y) * static_cast<float>(x);
    }
    return {ink > 0 ? moment / ink / GlyphPicture::pixelsPerEm : 0, ink / GlyphPicture::pixelsPerEm};
}

/// Measures the first letter of the span that has a plain stem at its left.
void measure(fz_context* context, KnownFont& known, const fz_text_span& span) {
    constexpr float low = 0.14F;
    constexpr float high = 0.28F;
    for (int i = 0; i < span.len && !known.measured; ++i) {
        const auto letter = static_cast<char32_t>(span.items[i].ucs);
        if (span.items[i].gid <= 0 || !isOneOf(letter, U"hilmnrBDEFHILPRT"))
            continue;
        const GlyphPicture picture(context, known.font, span.items[i].gid, known.typeface.em);
        const Stem lower = stemAt(picture, low);
        const Stem upper = stemAt(picture, high);
        const float width = std::min(lower.width, upper.width);
        Typeface& face = known.typeface;
        // The fonts that carry a scan's invisible text have blocks or nothing for letters.
        face.bold = face.bold || (width > (isUpper(letter) ? boldCapitalStem : boldStem) && width < 0.3F);
        face.italic = face.italic || (width > 0 && upper.middle - lower.middle > italicLean * (high - low));
        known.measured = true;
    }
}

} // namespace

KnownFonts::~KnownFonts() {
    for (const KnownFont& known : fonts_)
        fz_drop_font(context_, known.font);
}

KnownFont& KnownFonts::of(const fz_text_span& span) {
    auto* known = std::find_if(fonts_.begin(), fonts_.end(), [&](const KnownFont& k) { return k.font == span.font; });
    if (known == fonts_.end()) {
        const Typeface typeface = typefaceOf(context_, span.font);
        known = &fonts_[met_++ % fonts_.size()];
        fz_drop_font(context_, known->font);
        const bool nameTells = mentions(fz_font_name(context_, span.font), {"Regu", "Book", "Roman", "Light"});
        *known = {fz_keep_font(context_, span.font), typeface, typeface.symbols || typeface.math || nameTells};
    }
    measure(context_, *known, span);
    return *known;
}

} // namespace chunkscope::pdf
