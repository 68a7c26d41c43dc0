#pragma once

#include "core/models/vector_cache.h"

#include <condition_variable>
#include <unordered_set>

namespace chunkscope {

/// What local models and endpoints share: a text is computed only if it is not in the cache, is not earlier in the same
/// call, and is not being computed by another thread.
class CachingEmbedder : public Embedder {
public:
    std::vector<Embedding> embed(const std::vector<std::string>& texts, const Work& work) const final;
    std::vector<Embedding> embedUnscaled(const std::vector<std::string>& texts, const Work& work) const final;
    std::vector<Embedding> known(const std::vector<std::string>& texts) const final;

protected:
    struct Traits {
        /// Stands for everything but the text that decides a vector.
        std::string cacheName;
        bool cacheOnDisk = false;
        /// Whether `embed` must scale the vectors of `compute` to length 1.
        bool needsScaling = false;
        /// Whether all vectors have one size. Those of a name finder have a number for each token.
        bool hasOneSize = true;
        std::string_view activity = "Embedding";
    };

    explicit CachingEmbedder(Traits traits)
        : traits_(std::move(traits)), cache_(traits_.cacheName, traits_.cacheOnDisk) {}

    /// Takes the vector of the text with this index. May be called from any thread.
    using Deliver = std::function<void(std::size_t, Embedding)>;

    /// Delivers each text's vector as soon as it is there, so that a cancel loses little.
    virtual void compute(const std::vector<std::string_view>& texts, const Deliver& deliver,
                         const Work& work) const = 0;

    /// Drops the cached vectors, and throws an Error that says that they were another model's.
    [[noreturn]] virtual void forgetModel() const;

    VectorCache& cache() const { return cache_; }

private:
    struct Wanted;
    class Claim;

    std::vector<Embedding> scaled(std::vector<Embedding> vectors) const;

    Traits traits_;
    mutable VectorCache cache_;
    mutable std::mutex mutex_;
    /// The hashes of the texts that some thread is computing.
    mutable std::unordered_set<std::string> claimed_;
    mutable std::condition_variable_any released_;
};

} // namespace chunkscope
