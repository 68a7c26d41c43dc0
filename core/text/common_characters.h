#pragma once

namespace chunkscope {

constexpr bool isIdeographOrHangul(char32_t c) {
    return (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3);
}

/// Whether an ideograph or a Hangul syllable is in everyday use: in the first level of the national character set of
/// China, Taiwan, Japan or Korea. Real text has few others, and characters that chance picked are mostly others.
bool isCommonInEastAsia(char32_t c);

} // namespace chunkscope
