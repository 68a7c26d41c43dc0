#include "core/retrieval/search/word_index.h"

#include "core/retrieval/search/terms.h"

#include <algorithm>

namespace chunkscope {

WordIndex::WordIndex(std::string_view text, const Work& work) {
    constexpr std::size_t wordsPerReport = 1U << 16U;
    forEachTerm(text, [&](const std::string& term, std::size_t start) {
        occurrences_[term].push_back(static_cast<std::uint32_t>(starts_.size()));
        starts_.push_back(start);
        if (starts_.size() % wordsPerReport == 0)
            work.report("Indexing words", static_cast<double>(start) / static_cast<double>(text.size()));
    });
}

std::span<const std::uint32_t> WordIndex::occurrencesOf(const std::string& term) const {
    const auto found = occurrences_.find(term);
    return found == occurrences_.end() ? std::span<const std::uint32_t>() : found->second;
}

std::uint32_t WordIndex::wordsBefore(std::size_t offset) const {
    return static_cast<std::uint32_t>(std::lower_bound(starts_.begin(), starts_.end(), offset) - starts_.begin());
}

} // namespace chunkscope
