#pragma once

// core/analyze judges chunks. Start with `analyzeChunks` below, which gives each chunk its findings (findings/) and
// adds up the statistics. explanation.h says why one chunk is cut as it is, duplicates.h finds repeated text, and
// health.h says which documents were read badly.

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
    /// Those of its findings that every recipe of this size would have too, as for a table that is larger than the
    /// size.
    FindingSet remarks;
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
