#pragma once

#include "core/retrieval/search/search_cache.h"
#include "core/retrieval/words/relevance.h"

namespace chunkscope {

/// Ranks a list of chunks by the cosines of their vectors to a query's. The list and the cache must outlive it. Safe to
/// use from several threads. Methods that take a Work embed what they lack, and throw Cancelled and the
/// model's Errors.
class DenseIndex {
public:
    DenseIndex(const ChunkList& chunks, SearchCache& cache, Retrieval retrieval)
        : chunks_(chunks), cache_(cache), retrieval_(std::move(retrieval)) {}

    /// Whether `relevanceTo` would need no model for these queries. Not for Shortlisted.
    bool isReady(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy) const;
    /// Embeds all that the queries need in large batches, which is much faster than one query at a time.
    void prepare(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy,
                 const Work& work) const;

    Relevance relevanceTo(const std::string& query, const Retrieval& retrieval, Accuracy accuracy,
                          const Work& work) const;

private:
    using Vectors = std::vector<Embedding>;

    std::shared_ptr<const Vectors> exactVectors(const Work& work) const;
    std::shared_ptr<const Vectors> estimatedVectors(const Work& work) const;
    Vectors vectorsOfChunks(const std::vector<std::size_t>& numbers, const Work& work) const;

    const ChunkList& chunks_;
    SearchCache& cache_;
    /// For its embedder and passage prefix.
    Retrieval retrieval_;
    mutable std::mutex mutex_;
    /// One for each chunk, or null until they are needed.
    mutable std::shared_ptr<const Vectors> exact_;
    mutable std::shared_ptr<const Vectors> estimated_;
};

} // namespace chunkscope
