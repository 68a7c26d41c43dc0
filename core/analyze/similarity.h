#pragma once

#include "core/chunk/measured_text.h"
#include "core/models/parts.h"

#include <optional>

namespace chunkscope {

/// Cosines of chunks' texts, without their contexts. All vectors are pooled from parts, so nothing is truncated.
struct Similarities {
    /// For each chunk, to the whole document.
    std::vector<float> toDocument;
    /// For each chunk but the last, to the one after it.
    std::vector<float> toNext;

    std::optional<float> before(std::size_t chunk) const;
    std::optional<float> after(std::size_t chunk) const;

    /// None without chunks.
    std::optional<double> meanToDocument() const;
    /// None with fewer than two chunks.
    std::optional<double> meanToNeighbours() const;
};

/// Sends nothing, so it can follow a slider.
Similarities similaritiesOf(const EmbeddedParts& parts, const std::vector<Chunk>& chunks, const Work& work = {});

/// `embedParts` for a measured text. `inputLimit` is the recipe's.
EmbeddedParts embedParts(const MeasuredText& text, std::size_t inputLimit, const Embedder& embedder,
                         const Work& work = {});

} // namespace chunkscope
