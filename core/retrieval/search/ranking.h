#pragma once

#include "core/retrieval/words/relevance.h"

#include <optional>

namespace chunkscope {

/// A chunk's number in a ChunkList, with the score of the last stage that ranked it.
struct RankedChunk {
    std::size_t number = 0;
    float score = 0;
};

/// The order of all chunks for one query, at each stage of the search. A stage that did not run is empty.
struct Ranking {
    Relevance lexical;
    Relevance dense;
    Relevance hybrid;
    /// The first hits of `beforeReranking`, in the reranker's order. The others follow them as they were.
    std::vector<RankedChunk> reranked;

    const Relevance& beforeReranking() const { return !hybrid.empty() ? hybrid : !dense.empty() ? dense : lexical; }

    /// The first `count` chunks in the final order, or all that are ranked.
    std::vector<RankedChunk> best(std::size_t count) const;
    /// The final rank, from 1, of the best of these chunks. None if none is ranked.
    std::optional<std::size_t> bestRankOf(const std::vector<std::size_t>& chunks) const;
};

/// The same at one stage.
std::optional<std::size_t> bestRankOf(const Relevance& relevance, const std::vector<std::size_t>& chunks);

} // namespace chunkscope
