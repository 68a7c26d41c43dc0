#pragma once

#include "core/measure/ruler.h"
#include "core/models/embedder.h"

namespace chunkscope {

/// A text's meaning in parts so short that no model truncates one. The vector of any span is pooled from them, so new
/// chunks need no new request.
struct EmbeddedParts {
    /// Past this, the vectors of a large model would take over a gigabyte.
    static constexpr std::size_t limit = 100'000;

    /// The sentences, with the long ones divided.
    std::vector<Span> spans;
    std::vector<Embedding> vectors;

    /// The sum of the parts' vectors, each weighed by the bytes that it shares with the span. Empty if none does.
    Embedding pooled(Span span) const;
};

/// `inputLimit` is in the ruler's tokens, with its overhead; 0 if it is unknown. `prefix` is put before each part, and
/// counts against the limit. Throws an Error, or Cancelled.
EmbeddedParts embedParts(std::string_view text, const std::vector<Span>& sentences, const Ruler& tokens,
                         std::size_t inputLimit, std::string_view prefix, const Embedder& embedder,
                         const Work& work = {});

} // namespace chunkscope
