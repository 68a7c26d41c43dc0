#pragma once

#include "core/analyze/findings.h"
#include "core/analyze/statistics.h"
#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"
#include "core/recipe/recipe.h"

#include <vector>

namespace chunkscope {

/// What is known of one chunk from its span alone.
struct ChunkFacts {
    /// Of context and text, with the special tokens.
    std::uint32_t tokens = 0;
    FindingSet findings;
    /// The end of the text that the embedding model would cut off; empty if all fits.
    Span truncated;

    friend bool operator==(const ChunkFacts&, const ChunkFacts&) = default;
};

struct Analysis {
    /// One for each chunk.
    std::vector<ChunkFacts> chunks;
    Statistics statistics;
};

/// Fast enough to follow a slider. Duplicates, which need every chunk's text, are not looked for here.
Analysis analyzeChunks(const MeasuredText& text, const ChunkSet& set, const Recipe& recipe, const Work& work = {});

} // namespace chunkscope
