#pragma once

#include "core/base/span.h"

#include <string>
#include <string_view>

// All but validUtf8 take valid UTF-8 and offsets at the start of a code point.
namespace chunkscope {

struct Decoded {
    char32_t point;
    unsigned size;
};

constexpr bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

constexpr Decoded decodeAt(std::string_view text, std::size_t at) {
    const auto byte = [&](std::size_t i) -> char32_t { return static_cast<unsigned char>(text[at + i]); };
    const char32_t lead = byte(0);
    if (lead < 0x80)
        return {lead, 1};
    if (lead < 0xE0)
        return {(lead & 0x1FU) << 6U | (byte(1) & 0x3FU), 2};
    if (lead < 0xF0)
        return {(lead & 0x0FU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU), 3};
    return {(lead & 0x07U) << 18U | (byte(1) & 0x3FU) << 12U | (byte(2) & 0x3FU) << 6U | (byte(3) & 0x3FU), 4};
}

/// The start of the code point that holds the byte at `at`, which may be any offset.
constexpr std::size_t codePointStart(std::string_view text, std::size_t at) {
    while (at > 0 && at < text.size() && isContinuation(text[at]))
        --at;
    return at;
}

/// The code point that ends at `at`, which is above 0.
constexpr Decoded decodeBefore(std::string_view text, std::size_t at) {
    return decodeAt(text, codePointStart(text, at - 1));
}

/// White space as Python's `str.split` sees it. A word is a run of anything else.
constexpr bool isSpace(char32_t c) {
    if (c < 0x80)
        return c == ' ' || (c >= 0x09 && c <= 0x0D) || (c >= 0x1C && c <= 0x1F);
    return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
           c == 0x202F || c == 0x205F || c == 0x3000;
}

void appendUtf8(std::string& text, char32_t point);

std::size_t countCodePoints(std::string_view text);
std::size_t countWords(std::string_view text);

/// The span without white space at its ends; empty if it holds nothing else.
Span trimmed(std::string_view text, Span span);
std::string_view trimmed(std::string_view text);

/// The text trimmed, with one space for each run of white space.
std::string collapsed(std::string_view text);

std::string asciiLower(std::string_view text);

/// Any bytes as valid UTF-8, with U+FFFD for what is not. For file names and libraries' output, not for documents.
std::string validUtf8(std::string_view bytes);

} // namespace chunkscope
