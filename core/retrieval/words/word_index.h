#pragma once

#include "core/base/work.h"
#include "core/retrieval/words/term_keys.h"

#include <span>
#include <vector>

namespace chunkscope {

/// Where each term occurs in a text. It knows nothing of chunks, so one index serves every way to cut the text. It
/// takes 8 bytes a word and 12 for each different term.
class WordIndex {
public:
    WordIndex(std::string_view text, TermKeys& keys, const Work& work = {});

    /// The numbers of the words that are this term, rising.
    std::span<const std::uint32_t> occurrencesOf(TermKey term) const;
    /// How many words start before the offset.
    std::uint32_t wordsBefore(std::size_t offset) const;

private:
    /// The offset of each word.
    std::vector<std::uint32_t> starts_;
    /// The different terms, rising. Term i has the `occurrences_` from `firsts_[i]` to `firsts_[i + 1]`.
    std::vector<TermKey> terms_;
    std::vector<std::uint32_t> firsts_;
    std::vector<std::uint32_t> occurrences_;
};

} // namespace chunkscope
