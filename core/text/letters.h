#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The one place that classifies characters. White space is in core/base/utf8.h, since it defines what a word is.
namespace chunkscope {

enum class Category : std::uint8_t { Upper, Lower, Caseless, Mark, Digit, Other };

Category categoryBeyondAscii(char32_t c);

constexpr bool isAsciiDigit(char32_t c) {
    return c >= '0' && c <= '9';
}

constexpr bool isAsciiLetter(char32_t c) {
    return (c | 0x20U) >= 'a' && (c | 0x20U) <= 'z';
}

constexpr bool isAsciiAlphanumeric(char32_t c) {
    return isAsciiLetter(c) || isAsciiDigit(c);
}

constexpr bool isBlank(char32_t c) {
    return c == ' ' || c == '\t';
}

constexpr bool isOneOf(char32_t c, std::u32string_view set) {
    return set.find(c) != std::u32string_view::npos;
}

inline Category categoryOf(char32_t c) {
    if (c >= 0x80)
        return categoryBeyondAscii(c);
    if (isAsciiLetter(c))
        return c >= 'a' ? Category::Lower : Category::Upper;
    return isAsciiDigit(c) ? Category::Digit : Category::Other;
}

inline bool isUpper(char32_t c) {
    return categoryOf(c) == Category::Upper;
}

inline bool isLower(char32_t c) {
    return categoryOf(c) == Category::Lower;
}

inline bool isLetter(char32_t c) {
    return categoryOf(c) <= Category::Caseless;
}

/// A letter, or a combining mark such as an accent or an Indic vowel sign.
inline bool isLetterOrMark(char32_t c) {
    return categoryOf(c) <= Category::Mark;
}

/// A decimal digit of any script.
inline bool isDigit(char32_t c) {
    return categoryOf(c) == Category::Digit;
}

/// A letter, a mark or a decimal digit.
inline bool isAlphanumeric(char32_t c) {
    return categoryOf(c) != Category::Other;
}

/// As `isAlphanumeric`, and also the other numerals, such as ², ½ and Ⅳ.
bool isWordCharacter(char32_t c);

/// Of a script that puts no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer.
constexpr bool isUnspaced(char32_t c) {
    return (c >= 0x0E00 && c <= 0x0EFF) || (c >= 0x1000 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF) ||
           (c >= 0x3040 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF66 && c <= 0xFF9F) || (c >= 0x20000 && c <= 0x3FFFF);
}

/// A character that Chinese and Japanese type sets in a square of its own: ideographs, kana, their punctuation, and
/// the wide forms of Latin letters. The gap beside one is no space between words.
constexpr bool isSquareGlyph(char32_t c) {
    return (c >= 0x2E80 && c <= 0x312F) || (c >= 0x3190 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFE30 && c <= 0xFE4F) || (c >= 0xFF00 && c <= 0xFF9F) || (c >= 0x20000 && c <= 0x3FFFF);
}

std::string lowerCase(std::string_view text);

} // namespace chunkscope
