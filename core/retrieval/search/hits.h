#pragma once

#include "core/retrieval/search/chunk_list.h"
#include "core/retrieval/search/ranking.h"
#include "core/retrieval/search/retrieval.h"

namespace chunkscope {

/// A chunk that a query retrieves.
struct Hit {
    std::size_t document = 0;
    std::size_t chunk = 0;
    /// BM25, a cosine, fused ranks or the reranker's. It compares only within one query.
    float score = 0;
    /// How much of what it returns, from the start, is within the budget.
    double share = 1;
    /// From 1. Ranks are skipped where a hit returns only what a better one already has.
    std::size_t rank = 0;
    /// What it hands to the chat model, in order: the chunk itself; or its parent, or it with its neighbours, less the
    /// text that better hits have returned. Never empty.
    std::vector<Span> returned;
    /// What comes before that text. Indexes the ChunkSet's contexts.
    std::uint32_t context = 0;
    /// Of the context and all that it returns.
    std::size_t tokens = 0;
};

/// The top k hits, or those within the budget.
std::vector<Hit> takeHits(const ChunkList& chunks, const Ranking& ranking, const Retrieval& retrieval);

/// The same from a list that is in order, as far as it reaches.
std::vector<Hit> takeHits(const ChunkList& chunks, const std::vector<RankedChunk>& order, const Retrieval& retrieval);

} // namespace chunkscope
