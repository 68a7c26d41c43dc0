#include "core/retrieval/words/word_index.h"

#include "core/base/error.h"
#include "core/retrieval/words/terms.h"

#include <algorithm>

namespace chunkscope {

WordIndex::WordIndex(std::string_view text, TermKeys& keys, const Work& work) {
    constexpr std::size_t wordsPerReport = 1U << 16U;
    if (text.size() > UINT32_MAX)
        throw Error(ErrorCode::Limit, "The text is past the limit of 4 GiB for a search.", "Divide the document.");
    std::vector<std::pair<TermKey, std::uint32_t>> words;
    forEachTerm(text, [&](const std::string& term, std::size_t start) {
        words.emplace_back(keys.of(term), static_cast<std::uint32_t>(starts_.size()));
        starts_.push_back(static_cast<std::uint32_t>(start));
        if (starts_.size() % wordsPerReport == 0)
            work.report("Indexing words", static_cast<double>(start) / static_cast<double>(text.size()));
    });
    std::sort(words.begin(), words.end());
    occurrences_.reserve(words.size());
    for (const auto& [term, number] : words) {
        if (terms_.empty() || terms_.back() != term) {
            terms_.push_back(term);
            firsts_.push_back(static_cast<std::uint32_t>(occurrences_.size()));
        }
        occurrences_.push_back(number);
    }
    firsts_.push_back(static_cast<std::uint32_t>(occurrences_.size()));
    starts_.shrink_to_fit();
    terms_.shrink_to_fit();
    firsts_.shrink_to_fit();
}

std::span<const std::uint32_t> WordIndex::occurrencesOf(TermKey term) const {
    // Hashes are spread evenly, so a key's value tells nearly where it stands. With thousands of documents, a binary
    // search would spend most of a query waiting for memory.
    std::size_t at = (term >> 32U) * terms_.size() >> 32U;
    while (at > 0 && terms_[at - 1] >= term)
        --at;
    while (at < terms_.size() && terms_[at] < term)
        ++at;
    if (at == terms_.size() || terms_[at] != term)
        return {};
    return std::span(occurrences_).subspan(firsts_[at], firsts_[at + 1] - firsts_[at]);
}

std::uint32_t WordIndex::wordsBefore(std::size_t offset) const {
    return static_cast<std::uint32_t>(std::lower_bound(starts_.begin(), starts_.end(), offset) - starts_.begin());
}

} // namespace chunkscope
