#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// Characters of a line that are really the UTF-8 bytes of one character.
struct Misreading {
    std::size_t start = 0;
    std::size_t end = 0;
    /// U+FFFD where one of the bytes was lost.
    char32_t meant = 0;
};

/// What a line has of UTF-8 that was shown in one of the CodePages, in order. Many a sound pair of characters is
/// valid UTF-8 by chance, so a line needs one sequence that no writer would type and whose repair fits its place.
/// The doubtful ones follow that one only where they touch it, or where nothing else in the line is sound.
std::vector<Misreading> findMisreadings(std::u32string_view line, std::size_t page);

} // namespace chunkscope::cleaning
