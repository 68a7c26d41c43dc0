#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// A word's hash. Sixteen bits keep a corpus small in memory. Different words can share one, so ids only find the
/// candidates for a twin, and `wordSimilarity` decides.
using WordId = std::uint16_t;

/// What finding duplicates needs to know of a text. Its words are runs of letters and digits, without their case;
/// in scripts without spaces each character is a word.
struct Fingerprint {
    /// Of the text without case and outer white space.
    std::array<std::uint64_t, 2> exact{};
    /// Of its numbers in their order, with their signs and decimal marks.
    std::uint64_t numbers = 0;
    std::vector<WordId> words;
};

Fingerprint fingerprintOf(std::string_view text);

/// The text with Unicode's full case folding.
std::string caseFolded(std::string_view text);

/// The things that texts are compared by, with repeats: each word, and each pair of neighbouring words.
std::vector<std::uint32_t> shinglesOf(std::span<const WordId> words);

/// The Jaccard similarity, from 0 to 1, of the two texts' real words and pairs of neighbouring words, case aside.
double wordSimilarity(std::string_view first, std::string_view second);

} // namespace chunkscope
