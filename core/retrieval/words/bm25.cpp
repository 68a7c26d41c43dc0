#include "core/retrieval/words/bm25.h"

#include "core/retrieval/words/terms.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace chunkscope {

namespace {

constexpr double k1 = 1.2;
constexpr double b = 0.75;
constexpr int nearChunks = 24;
/// 16 MB.
constexpr std::size_t mostKeptPostings = 2'000'000;

} // namespace

void Bm25::add(const WordIndex& words, const ChunkSet& set) {
    const std::size_t base = chunks_.size();
    parts_.push_back({&words, {base, base + set.chunks.size()}});
    std::uint32_t reach = 0;
    for (std::size_t start = 0, end = 0; start < set.chunks.size(); start = end) {
        while (end < set.chunks.size() && set.chunks[end].context == set.chunks[start].context)
            ++end;
        std::uint32_t contextLength = 0;
        forEachTerm(set.contextOf(set.chunks[start]), [&](const std::string& term, std::size_t) {
            contexts_[keys_.of(term)].push_back({base + start, base + end});
            ++contextLength;
        });
        for (std::size_t i = start; i < end; ++i) {
            const std::uint32_t first = words.wordsBefore(set.chunks[i].span.start);
            const std::uint32_t last = words.wordsBefore(set.chunks[i].span.end);
            reach = std::max(reach, last);
            chunks_.push_back({first, last, reach, last - first + contextLength});
            totalLength_ += chunks_.back().length;
        }
    }
    counts_.resize(chunks_.size());
}

const std::vector<Bm25::Posting>& Bm25::postingsOf(TermKey term) {
    const auto [entry, isNew] = postings_.try_emplace(term);
    std::vector<Posting>& postings = entry->second;
    if (!isNew)
        return postings;

    const auto count = [&](std::size_t chunk) {
        if (counts_[chunk]++ == 0)
            postings.push_back({static_cast<std::uint32_t>(chunk)});
    };
    for (const Part& part : parts_) {
        const Words* from = chunks_.data() + part.chunks.start;
        const Words* const end = chunks_.data() + part.chunks.end;
        for (const std::uint32_t word : part.words->occurrencesOf(term)) {
            // A common word's next chunk is near, and a rare one's is searched for.
            for (int step = 0; step < nearChunks && from != end && from->reach <= word; ++step)
                ++from;
            if (from != end && from->reach <= word)
                from = std::partition_point(from, end, [&](const Words& chunk) { return chunk.reach <= word; });
            for (const Words* chunk = from; chunk != end && chunk->first <= word; ++chunk)
                if (word < chunk->end)
                    count(chunk - chunks_.data());
        }
    }
    if (const auto runs = contexts_.find(term); runs != contexts_.end())
        for (const ChunkRange run : runs->second)
            for (std::size_t chunk = run.start; chunk < run.end; ++chunk)
                count(chunk);

    const auto all = static_cast<double>(chunks_.size());
    const auto holding = static_cast<double>(postings.size());
    const double rarity = std::log(1 + (all - holding + 0.5) / (holding + 0.5));
    for (Posting& posting : postings) {
        const double times = std::exchange(counts_[posting.chunk], 0);
        const double damping = k1 * (1 - b + b * chunks_[posting.chunk].length * all / totalLength_);
        posting.weight = static_cast<float>(rarity * times * (k1 + 1) / (times + damping));
    }
    keptPostings_ += postings.size();
    return postings;
}

Relevance Bm25::relevanceTo(std::string_view query) {
    if (keptPostings_ > mostKeptPostings) {
        postings_.clear();
        keptPostings_ = 0;
    }
    std::vector<TermKey> terms;
    forEachTerm(query, [&](const std::string& term, std::size_t) {
        if (const TermKey key = keys_.of(term); std::find(terms.begin(), terms.end(), key) == terms.end())
            terms.push_back(key);
    });
    Relevance relevance(chunks_.size(), unranked);
    for (const TermKey term : terms)
        for (const Posting& posting : postingsOf(term))
            relevance[posting.chunk] = std::max(relevance[posting.chunk] + posting.weight, posting.weight);
    return relevance;
}

} // namespace chunkscope
