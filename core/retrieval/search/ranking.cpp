#include "core/retrieval/search/ranking.h"

#include <algorithm>

namespace chunkscope {

std::vector<RankedChunk> Ranking::best(std::size_t count) const {
    std::vector<RankedChunk> first;
    for (const std::size_t number : bestChunks(beforeReranking(), count))
        first.push_back(first.size() < reranked.size() ? reranked[first.size()]
                                                       : RankedChunk{number, beforeReranking()[number]});
    return first;
}

std::optional<std::size_t> Ranking::bestRankOf(const std::vector<std::size_t>& chunks) const {
    for (std::size_t i = 0; i < reranked.size(); ++i)
        if (std::find(chunks.begin(), chunks.end(), reranked[i].number) != chunks.end())
            return i + 1;
    return chunkscope::bestRankOf(beforeReranking(), chunks);
}

std::optional<std::size_t> bestRankOf(const Relevance& relevance, const std::vector<std::size_t>& chunks) {
    if (relevance.empty() || chunks.empty())
        return std::nullopt;
    const std::size_t best = *std::max_element(chunks.begin(), chunks.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(relevance[a], b) < std::pair(relevance[b], a);
    });
    return relevance[best] == unranked ? std::nullopt : std::optional(rankOf(relevance, best));
}

} // namespace chunkscope
