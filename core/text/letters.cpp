#include "core/text/letters.h"

#include "core/base/utf8.h"

#include <unicode/uchar.h>

namespace chunkscope {

Category categoryBeyondAscii(char32_t c) {
    switch (u_charType(static_cast<UChar32>(c))) {
    case U_UPPERCASE_LETTER:
    case U_TITLECASE_LETTER:
        return Category::Upper;
    case U_LOWERCASE_LETTER:
        return Category::Lower;
    case U_MODIFIER_LETTER:
    case U_OTHER_LETTER:
        return Category::Caseless;
    case U_NON_SPACING_MARK:
    case U_COMBINING_SPACING_MARK:
    case U_ENCLOSING_MARK:
        return Category::Mark;
    case U_DECIMAL_DIGIT_NUMBER:
        return Category::Digit;
    default:
        return Category::Other;
    }
}

bool isWordCharacter(char32_t c) {
    return c < 0x80 ? isAsciiAlphanumeric(c)
                    : (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
}

std::string lowerCase(std::string_view text) {
    std::string lower;
    for (std::size_t at = 0; at < text.size();) {
        const Decoded next = decodeAt(text, at);
        if (next.size == 1)
            lower += static_cast<char>(isAsciiLetter(next.point) ? next.point | 0x20U : next.point);
        else
            appendUtf8(lower, static_cast<char32_t>(u_tolower(static_cast<UChar32>(next.point))));
        at += next.size;
    }
    return lower;
}

} // namespace chunkscope
