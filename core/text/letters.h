#pragma once

// The classes of characters that boundaries depend on.
namespace chunkscope {

bool isLetter(char32_t point);
bool isLowerCase(char32_t point);
bool isUpperCase(char32_t point);
/// A letter, a digit or a mark on one.
bool isWordCharacter(char32_t point);

constexpr bool isDigit(char32_t point) {
    return point >= '0' && point <= '9';
}

/// Of a script that puts no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer.
constexpr bool isUnspaced(char32_t c) {
    return (c >= 0x0E00 && c <= 0x0EFF) || (c >= 0x1000 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF) ||
           (c >= 0x3040 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF66 && c <= 0xFF9F) || (c >= 0x20000 && c <= 0x3FFFF);
}

} // namespace chunkscope
