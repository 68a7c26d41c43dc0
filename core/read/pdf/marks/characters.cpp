#include "core/read/pdf/marks/characters.h"

#include "core/base/utf8.h"
#include "core/read/pdf/marks/glyph_picture.h"
#include "core/read/pdf/page/text_shape.h"
#include "core/read/symbol_fonts.h"

#include <unicode/unorm2.h>

namespace chunkscope::pdf {

namespace {

constexpr char32_t unknown = U'\uFFFD';

// In pixels of a GlyphPicture.
constexpr int largestFullStop = 11;
constexpr int smallestBoxSide = 22;
constexpr int tallestIndex = 23;
constexpr int lowestRaised = 9;
constexpr int highestLowered = 17;

bool isPrivate(char32_t c) {
    return c >= 0xE000 && c <= 0xF8FF;
}

/// Fonts draw an ideograph and its radical with one glyph, and writers then map the glyph to the lower code. The forms
/// that punctuation takes in vertical writing are a matter of drawing too.
char32_t usualForm(char32_t c) {
    constexpr std::u32string_view radicals = U"⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲⻳";
    constexpr std::u32string_view ideographs = U"母民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀龟";
    static_assert(radicals.size() == ideographs.size());
    if (c <= radicals.back())
        return isOneOf(c, radicals) ? ideographs[radicals.find(c)] : c;
    if (c > 0x2FD5 && (c < 0xFE10 || c > 0xFE19) && (c < 0xFE30 || c > 0xFE48))
        return c;
    UErrorCode status = U_ZERO_ERROR;
    std::array<UChar, 4> form{};
    const UNormalizer2* forms = unorm2_getNFKCInstance(&status);
    const int length = unorm2_getRawDecomposition(forms, static_cast<UChar32>(c), form.data(), form.size(), &status);
    return length == 1 ? static_cast<char32_t>(form[0]) : c;
}

using GlyphName = std::array<char, 24>;

/// Writers often map a ligature to nothing, to an arrow or to its first letter alone. The glyph's name tells.
char32_t ligatureNamed(GlyphName name) {
    const std::string_view letters(name.data(), std::remove(name.begin(), name.end(), '_'));
    const auto* found = std::find(ligatures.begin(), ligatures.end(), letters.substr(0, letters.find('\0')));
    return found != ligatures.end() ? firstLigature + static_cast<char32_t>(found - ligatures.begin()) : 0;
}

/// TeX's large signs have names such as "summationdisplay" and "parenleftBig", which no list of glyphs knows.
char32_t largeSignNamed(std::string_view name) {
    constexpr std::array<std::string_view, 12> names{"summation",    "product",      "integral",  "union",
                                                     "intersection", "radical",      "parenleft", "parenright",
                                                     "bracketleft",  "bracketright", "braceleft", "braceright"};
    constexpr std::u32string_view signs = U"∑∏∫⋃⋂√()[]{}";
    static_assert(names.size() == signs.size());
    const auto* found =
        std::find_if(names.begin(), names.end(), [&](std::string_view start) { return name.starts_with(start); });
    return found != names.end() ? signs[static_cast<std::size_t>(found - names.begin())] : 0;
}

/// Zapf Dingbats names its glyphs by numbers, which MuPDF takes for character codes.
char32_t dingbatNamed(std::string_view name) {
    constexpr std::array<std::string_view, 15> names{"a19", "a20", "a21", "a22",  "a23", "a24",  "a35", "a71",
                                                     "a72", "a73", "a74", "a203", "a75", "a204", "a78"};
    constexpr std::u32string_view signs = U"✓✔✕✖✗✘★●❍■☐☐☐☐◆";
    static_assert(names.size() == signs.size());
    const auto* found = std::find(names.begin(), names.end(), name);
    return found != names.end() ? signs[static_cast<std::size_t>(found - names.begin())] : 0;
}

char32_t symbolOf(fz_context* context, fz_font* font, int glyph, char32_t mapped, std::string_view glyphName) {
    const std::string_view fontName = fz_font_name(context, font);
    if (glyphName.size() > 1 && glyphName[0] == 'a' && isAsciiDigit(static_cast<unsigned char>(glyphName[1])))
        return dingbatNamed(glyphName);
    for (int code = 0xF021; mapped == unknown && code <= 0xF0FF; ++code)
        if (fz_encode_character(context, font, code) == glyph)
            mapped = static_cast<char32_t>(code);
    // The font Symbol has real characters below 0x100, such as × and °. In picture fonts those are only places.
    const bool isPlace = mapped < 0x100 && fontName.find("ymbol") == std::string_view::npos;
    const char32_t sign = isPlace || isPrivate(mapped) ? symbolCharacter(fontName, mapped) : 0;
    return isPrivate(sign) ? 0 : sign;
}

/// Pixels of a glyph's picture, with their last column and row.
struct PixelArea {
    int left = GlyphPicture::most;
    int bottom = GlyphPicture::most;
    int right = GlyphPicture::least;
    int top = GlyphPicture::least;

    float inkedShare(const GlyphPicture& picture) const {
        int inked = 0;
        for (int y = bottom; y <= top; ++y)
            for (int x = left; x <= right; ++x)
                inked += picture.isInked(x, y) ? 1 : 0;
        return static_cast<float>(inked) / static_cast<float>((top - bottom + 1) * (right - left + 1));
    }
};

PixelArea inkedArea(const GlyphPicture& picture) {
    PixelArea area;
    for (int y = GlyphPicture::least; y < GlyphPicture::most; ++y)
        for (int x = GlyphPicture::least; x < GlyphPicture::most; ++x)
            if (picture.isInked(x, y))
                area = {std::min(area.left, x), std::min(area.bottom, y), std::max(area.right, x), y};
    return area;
}

/// A tick may reach out of its box at the top right, so the box is sought from the bottom left.
char32_t checkBoxIn(const GlyphPicture& picture, const PixelArea& all) {
    for (int side = std::min(all.right - all.left, all.top - all.bottom); side >= smallestBoxSide; --side) {
        const int corner = side / 5;
        // Each edge is sought in a few rows of pixels, since the square may be a little off.
        const auto hasEdge = [&](bool isLevel, bool isFar) {
            for (int inset = 0; inset < 3; ++inset) {
                const int at = isFar ? side - inset : inset;
                const PixelArea edge =
                    isLevel ? PixelArea{all.left + corner, all.bottom + at, all.left + side / 2, all.bottom + at}
                            : PixelArea{all.left + at, all.bottom + corner, all.left + at, all.bottom + side / 2};
                if (edge.inkedShare(picture) > 0.95F)
                    return true;
            }
            return false;
        };
        if (!hasEdge(true, false) || !hasEdge(false, false) || !hasEdge(true, true) || !hasEdge(false, true))
            continue;
        const int margin = side / 4;
        const float inside =
            PixelArea{all.left + margin, all.bottom + margin, all.left + side - margin, all.bottom + side - margin}
                .inkedShare(picture);
        const bool isSquare = 3 * std::max(all.right - all.left, all.top - all.bottom) < 4 * side + 6;
        if (!isSquare || inside > 0.9F)
            return 0;
        return inside < 0.03F ? U'☐' : U'☒';
    }
    return 0;
}

/// A full stop or a check box; 0 for any other shape.
char32_t characterShown(fz_context* context, const KnownFont& font, int glyph) {
    const GlyphPicture picture(context, font.font, glyph, font.typeface.em);
    const PixelArea area = inkedArea(picture);
    const int width = area.right - area.left;
    const int height = area.top - area.bottom;
    if (width <= 0 || height <= 0)
        return 0;
    if (width <= largestFullStop && std::abs(width - height) <= 2 && std::abs(area.bottom) <= 2)
        return '.';
    // Ideographs are one em wide, and some of them are boxes.
    const bool mayBeIdeograph = std::abs(fz_advance_glyph(context, font.font, glyph, 0) - 1) < 0.005F;
    return mayBeIdeograph && !font.typeface.symbols ? 0 : checkBoxIn(picture, area);
}

/// Many fonts have small raised and lowered digits among their glyphs, which are set on the baseline like any other.
char32_t digitShown(fz_context* context, const KnownFont& font, int glyph, char32_t digit) {
    const PixelArea area = inkedArea(GlyphPicture(context, font.font, glyph, font.typeface.em));
    if (area.top <= area.bottom || area.top - area.bottom > tallestIndex)
        return digit;
    if (area.bottom >= lowestRaised)
        return std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit - '0'];
    return area.bottom < -2 && area.top < highestLowered ? U'₀' + (digit - '0') : digit;
}

/// TeX's bitmap fonts have their ligatures at the codes 27 to 31, and name no glyph. Small letters beside one tell it
/// from the Greek letters that its fonts for formulas have there.
char32_t bitmapLigature(const fz_text_span& span, int index) {
    constexpr int firstCode = 27;
    const auto isSmallLetter = [&](int i) {
        return i >= 0 && i < span.len && span.items[i].ucs >= 'a' && span.items[i].ucs <= 'z';
    };
    const int code = span.items[index].gid;
    const bool isInWord = (isSmallLetter(index + 1) && (isSmallLetter(index + 2) || isSmallLetter(index - 1))) ||
                          (isSmallLetter(index - 1) && isSmallLetter(index - 2));
    const bool isUnmapped = span.items[index].ucs == code || span.items[index].ucs == static_cast<int>(unknown);
    return code >= firstCode && code < ' ' && isUnmapped && isInWord
               ? firstLigature + static_cast<char32_t>(code - firstCode)
               : 0;
}

char32_t recognisedCharacter(fz_context* context, const KnownFont& font, int glyph, char32_t mapped) {
    if (isAsciiDigit(mapped) && !font.typeface.symbols)
        return digitShown(context, font, glyph, mapped);
    GlyphName name{};
    fz_get_glyph_name(context, font.font, glyph, name.data(), name.size());
    char32_t found =
        font.typeface.symbols ? symbolOf(context, font.font, glyph, mapped, name.data()) : ligatureNamed(name);
    if (found == 0 && mapped == unknown)
        found = largeSignNamed(name.data());
    // Glyph 0 is the box that stands for a missing character.
    if (found == 0 && (mapped == unknown || isPrivate(mapped)) && glyph > 0)
        found = characterShown(context, font, glyph);
    return found != 0 ? found : mapped;
}

} // namespace

char32_t characterOf(int code) {
    const auto c = static_cast<char32_t>(code);
    // Many writers map their visible hyphen to the soft one.
    if (c == 0xAD)
        return '-';
    const bool valid =
        (c >= ' ' || isSpace(c)) && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF) && (c < 0x7F || c > 0x9F);
    return !valid ? unknown : c >= 0x2E80 ? usualForm(c) : c;
}

char32_t characterAt(fz_context* context, KnownFont& font, const fz_text_span& span, int index) {
    const int glyph = span.items[index].gid;
    const char32_t mapped = characterOf(span.items[index].ucs);
    if (const char32_t ligature = font.typeface.type3 ? bitmapLigature(span, index) : 0; ligature != 0)
        return ligature;
    if (mapped != 'f' && !isAsciiDigit(mapped) && mapped != U'↵' && mapped != unknown && !isPrivate(mapped) &&
        !font.typeface.symbols)
        return mapped;
    const bool spelledOut = index + 1 < span.len && span.items[index + 1].gid < 0;
    if (spelledOut || glyph < 0)
        return mapped;
    auto& [knownGlyph, character] = font.recognised[static_cast<std::size_t>(glyph) % font.recognised.size()];
    if (knownGlyph != glyph || character == 0) {
        character = recognisedCharacter(context, font, glyph, mapped);
        knownGlyph = glyph;
    }
    return character;
}

} // namespace chunkscope::pdf
