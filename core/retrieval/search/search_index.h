#pragma once

// This folder answers a query as a production search would. `Retrieval` (retrieval.h) says how. Start with
// `SearchIndex` below, which ranks every chunk by words, by meaning or by both, and reranks the first. hits.h then
// takes hits up to the budget, with their parents or neighbours.

#include "core/retrieval/search/dense_index.h"
#include "core/retrieval/search/ranking.h"
#include "core/retrieval/words/bm25.h"

namespace chunkscope {

/// The chunks of a collection as one index, which answers any number of queries. Its lexical and its dense half are
/// made when they are first needed. Safe to use from several threads. Methods that take a Work throw Cancelled and the
/// models' Errors; each takes a retrieval that the index `serves`.
class SearchIndex {
public:
    SearchIndex(const Collection& collection, const Retrieval& retrieval, std::shared_ptr<SearchCache> cache);

    /// Whether it has these very chunks, with this retrieval's stemming, embedding model and passage prefix.
    bool serves(const Collection& collection, const Retrieval& retrieval) const;
    const ChunkList& chunks() const { return chunks_; }

    /// The best accuracy at which the queries can be ranked without running a model. None if vectors are missing.
    std::optional<Accuracy> readyAccuracy(const std::vector<std::string>& queries, const Retrieval& retrieval) const;
    /// Embeds all that the queries need in large batches. `rank` works without it, but more slowly.
    void prepare(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy,
                 const Work& work) const;

    Ranking rank(const std::string& query, const Retrieval& retrieval, Accuracy accuracy, const Work& work) const;
    /// The last step of `rank`, for a retrieval with a reranker.
    void rerank(Ranking& ranking, const std::string& query, const Retrieval& retrieval, const Work& work) const;

private:
    Relevance lexicalRelevance(const std::string& query, const Work& work) const;

    ChunkList chunks_;
    std::shared_ptr<SearchCache> cache_;
    Retrieval madeFor_;
    DenseIndex dense_;
    mutable std::mutex lexicalMutex_;
    /// What `bm25_` points to.
    mutable std::vector<std::shared_ptr<const WordIndex>> words_;
    mutable std::optional<Bm25> bm25_;
};

} // namespace chunkscope
