#include "core/models/caching_embedder.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/models/vectors.h"
#include "core/platform/system.h"

#include <algorithm>
#include <list>

namespace chunkscope {

/// A text that is not in the cache.
struct CachingEmbedder::Wanted {
    std::size_t index = 0;
    std::size_t bytes = 0;
    std::string hash;
};

/// Takes from `waiting` the first texts that no other thread is computing, and keeps others from them while it lives.
class CachingEmbedder::Claim {
public:
    Claim(const CachingEmbedder& owner, std::list<Wanted>& waiting, const Work& work) : owner_(owner) {
        // Enough to keep every core busy for a few seconds, and no more, since other threads may want the same texts.
        static const std::size_t enoughBytes = (std::size_t{64} << 10U) * processorCount();
        const auto take = [&] {
            std::size_t bytes = 0;
            for (auto next = waiting.begin(); next != waiting.end() && bytes < enoughBytes;) {
                const auto text = next++;
                if (owner_.claimed_.insert(text->hash).second) {
                    bytes += text->bytes;
                    texts.splice(texts.end(), waiting, text);
                }
            }
            return !texts.empty();
        };
        std::unique_lock lock(owner_.mutex_);
        if (!owner_.released_.wait(lock, work.stop, take))
            throw Cancelled();
    }

    ~Claim() {
        const std::lock_guard lock(owner_.mutex_);
        for (const Wanted& text : texts)
            owner_.claimed_.erase(text.hash);
        owner_.released_.notify_all();
    }

    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

    std::list<Wanted> texts;

private:
    const CachingEmbedder& owner_;
};

std::vector<Embedding> CachingEmbedder::embed(const std::vector<std::string>& texts, const Work& work) const {
    return scaled(embedUnscaled(texts, work));
}

std::vector<Embedding> CachingEmbedder::embedUnscaled(const std::vector<std::string>& texts, const Work& work) const {
    std::vector<Embedding> vectors(texts.size());
    std::unordered_map<std::string_view, std::size_t> firstOf;
    std::list<Wanted> waiting;
    std::size_t totalBytes = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        work.throwIfStopped();
        if (!firstOf.emplace(texts[i], i).second)
            continue;
        std::string hash = sha256(texts[i]);
        if (std::optional<Embedding> cached = cache_.find(hash))
            vectors[i] = std::move(*cached);
        else
            totalBytes += waiting.emplace_back(Wanted{i, texts[i].size() + 1, std::move(hash)}).bytes;
    }

    std::mutex progressMutex;
    std::size_t doneBytes = 0;
    const auto advance = [&](std::size_t bytes) {
        const std::lock_guard lock(progressMutex);
        doneBytes += bytes;
        if (work.progress)
            work.progress(traits_.activity, static_cast<double>(doneBytes) / static_cast<double>(totalBytes));
    };
    while (!waiting.empty()) {
        const Claim claim(*this, waiting, work);
        std::vector<const Wanted*> missing;
        std::vector<std::string_view> batch;
        for (const Wanted& text : claim.texts) {
            // Another thread or process may have computed it meanwhile.
            if (std::optional<Embedding> cached = cache_.find(text.hash)) {
                vectors[text.index] = std::move(*cached);
                doneBytes += text.bytes;
            } else {
                missing.push_back(&text);
                batch.emplace_back(texts[text.index]);
            }
        }
        advance(0);
        const auto deliver = [&](std::size_t place, Embedding vector) {
            cache_.store(missing[place]->hash, vector);
            vectors[missing[place]->index] = std::move(vector);
            advance(missing[place]->bytes);
        };
        if (!batch.empty())
            compute(batch, deliver, work);
    }

    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (vectors[i].empty())
            vectors[i] = vectors[firstOf[texts[i]]];
        if (traits_.hasOneSize && vectors[i].size() != vectors[0].size())
            forgetModel();
    }
    return vectors;
}

std::vector<Embedding> CachingEmbedder::known(const std::vector<std::string>& texts) const {
    std::vector<Embedding> vectors;
    vectors.reserve(texts.size());
    for (const std::string& text : texts)
        vectors.push_back(cache_.find(sha256(text)).value_or(Embedding()));
    return scaled(std::move(vectors));
}

void CachingEmbedder::forgetModel() const {
    cache_.clear();
    throw Error(ErrorCode::Damaged, "The cache held vectors of another model, which are now gone.", "Try again.");
}

std::vector<Embedding> CachingEmbedder::scaled(std::vector<Embedding> vectors) const {
    if (traits_.needsScaling)
        for (Embedding& vector : vectors)
            scaleToUnitLength(vector);
    return vectors;
}

} // namespace chunkscope
