#include "core/read/office/symbols.h"

#include "core/base/utf8.h"

namespace chunkscope::office {

namespace {

constexpr char32_t privateOffset = 0xF000;

/// The Symbol font from 0x20 to 0x7E, and from 0xA0 to 0xE5. The rest is pieces of large brackets.
constexpr std::u32string_view symbolLow =
    U" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
constexpr std::u32string_view symbolHigh = U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";
static_assert(symbolLow.size() == 0x7F - 0x20 && symbolHigh.size() == 0xE6 - 0xA0);

/// The Wingdings that stand in running text: boxes, ticks, arrows, bullets and faces.
constexpr std::u32string_view wingdingCodes =
    U" (*JKLlnoqruv\x9F\xA1\xA7\xA8\xAB\xD8\xDF\xE0\xE1\xE2\xE7\xE8\xEF\xF0\xF3\xFB\xFC\xFD\xFE";
constexpr std::u32string_view wingdings = U" ☎✉☺😐☹●■□❑❒◆❖•○▪☐★➢←→↑↓←→⇦⇨⬄✗✓☒☑";
static_assert(wingdingCodes.size() == wingdings.size());

} // namespace

bool isSymbolFont(std::string_view font) {
    return font == "Symbol" || font.starts_with("Wingdings") || font == "Webdings";
}

char32_t symbolCharacter(std::string_view font, char32_t code) {
    const bool isPrivate = code >= privateOffset && code <= privateOffset + 0xFF;
    if (!isPrivate && (code > 0xFF || !isSymbolFont(font)))
        return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? code : 0;
    code &= 0xFFU;
    if (font == "Symbol" && code >= 0x20 && code < 0x20 + symbolLow.size())
        return symbolLow[code - 0x20];
    if (font == "Symbol" && code >= 0xA0 && code < 0xA0 + symbolHigh.size())
        return symbolHigh[code - 0xA0];
    if (font == "Symbol" && code == 0xF2)
        return U'∫';
    if (const std::size_t at = wingdingCodes.find(code); font == "Wingdings" && at != std::u32string_view::npos)
        return wingdings[at];
    return code == ' ' ? code : 0;
}

std::string raised(std::string text) {
    constexpr std::u32string_view level = U"0123456789+-−– ";
    constexpr std::u32string_view high = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ ";
    std::string result;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        const std::size_t index = level.find(decodeAt(text, at).point);
        if (index == std::u32string_view::npos)
            return text;
        appendUtf8(result, high[index]);
    }
    return result;
}

} // namespace chunkscope::office
