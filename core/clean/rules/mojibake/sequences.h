#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace chunkscope::cleaning {

/// Characters of a line that, as the bytes of a code page, are the UTF-8 of one character.
struct Sequence {
    std::size_t start = 0;
    std::size_t end = 0;
    /// U+FFFD where one of the bytes was lost.
    char32_t meant = 0;
    /// A space or another stand-in was taken for one of its bytes.
    bool guessed = false;
};

/// The sequence that starts there in one of the CodePages, if it gives a character that exists.
std::optional<Sequence> sequenceAt(std::u32string_view line, std::size_t start, std::size_t page);

/// The no-break space in "à" has often been merged with the space after it, which must then stay.
Sequence withItsSpace(std::u32string_view line, Sequence sequence);

} // namespace chunkscope::cleaning
