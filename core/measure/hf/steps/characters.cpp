#include "core/measure/hf/steps/characters.h"

#include "core/base/utf8.h"

#include <unicode/uchar.h>

namespace chunkscope::hf {
namespace {

constexpr int categoriesVersion = 8;
constexpr int normalizationVersion = 9;

bool hasCategory(char32_t c, std::uint32_t mask) {
    return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

bool isKnownTo(int version, char32_t c) {
    UVersionInfo age;
    u_charAge(static_cast<UChar32>(c), age);
    return age[0] <= version;
}

} // namespace

bool isWhiteSpace(char32_t c) {
    return isSpace(c) && (c < 0x1C || c > 0x1F);
}

bool isLetter(char32_t c) {
    return hasCategory(c, U_GC_L_MASK);
}

bool isNumber(char32_t c) {
    return hasCategory(c, U_GC_N_MASK);
}

bool isMark(char32_t c) {
    return hasCategory(c, U_GC_M_MASK);
}

bool isWordCharacter(char32_t c) {
    return hasCategory(c, U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK) || u_isUAlphabetic(static_cast<UChar32>(c)) ||
           c == 0x200C || c == 0x200D;
}

bool isPunctuation(char32_t c) {
    if (c < 0x80)
        return (c >= '!' && c <= '/') || (c >= ':' && c <= '@') || (c >= '[' && c <= '`') || (c >= '{' && c <= '~');
    return hasCategory(c, U_GC_P_MASK);
}

bool isControl(char32_t c) {
    if (c < 0x80)
        return (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7F;
    return hasCategory(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK) && isKnownTo(categoriesVersion, c);
}

bool isAccent(char32_t c) {
    // These have changed their category since.
    if (c == 0x1734 || c == 0x1171E)
        return true;
    if (c == 0x1885 || c == 0x1886 || c == 0xA9BD || c == 0x111C9)
        return false;
    return c >= 0x80 && hasCategory(c, U_GC_MN_MASK) && isKnownTo(categoriesVersion, c);
}

bool isIdeograph(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    return within(0x3400, 0x4DBF) || within(0x4E00, 0x9FFF) || within(0xF900, 0xFAFF) || within(0x20000, 0x2A6DF) ||
           within(0x2A700, 0x2B81F) || within(0x2B920, 0x2CEAF) || within(0x2F800, 0x2FA1F);
}

bool isNormalizable(char32_t c) {
    return isKnownTo(normalizationVersion, c);
}

void appendLowercase(std::string& text, char32_t c) {
    // The one letter whose small form is two code points.
    if (c == U'\u0130')
        text += "i\u0307";
    else
        appendUtf8(text, static_cast<char32_t>(u_tolower(static_cast<UChar32>(c))));
}

} // namespace chunkscope::hf
