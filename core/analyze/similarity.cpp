#include "core/analyze/similarity.h"

#include "core/models/vectors.h"

#include <numeric>

namespace chunkscope {

namespace {

std::optional<double> meanOf(const std::vector<float>& values) {
    if (values.empty())
        return std::nullopt;
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

std::optional<float> Similarities::before(std::size_t chunk) const {
    return chunk > 0 ? after(chunk - 1) : std::nullopt;
}

std::optional<float> Similarities::after(std::size_t chunk) const {
    return chunk < toNext.size() ? std::optional(toNext[chunk]) : std::nullopt;
}

std::optional<double> Similarities::meanToDocument() const {
    return meanOf(toDocument);
}

std::optional<double> Similarities::meanToNeighbours() const {
    return meanOf(toNext);
}

Similarities similaritiesOf(const EmbeddedParts& parts, const std::vector<Chunk>& chunks, const Work& work) {
    const Embedding document = parts.pooled({0, SIZE_MAX});
    Similarities similarities;
    Embedding before;
    for (const Chunk& chunk : chunks) {
        work.throwIfStopped();
        Embedding vector = parts.pooled(chunk.span);
        if (!similarities.toDocument.empty())
            similarities.toNext.push_back(cosine(before, vector));
        similarities.toDocument.push_back(cosine(vector, document));
        before = std::move(vector);
    }
    return similarities;
}

EmbeddedParts embedParts(const MeasuredText& text, std::size_t inputLimit, const Embedder& embedder, const Work& work) {
    return embedParts(text.document.text, text.outline.sentences(), text.tokens, inputLimit, text.passagePrefix,
                      embedder, work);
}

} // namespace chunkscope
