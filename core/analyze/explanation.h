#pragma once

#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"
#include "core/recipe/recipe.h"

#include <optional>
#include <string>

namespace chunkscope {

/// Why one chunk is as it is. The strings are whole sentences, and quote no text of the document.
struct Explanation {
    Boundary startsAt = Boundary::Document;
    Boundary endsAt = Boundary::Document;
    std::string whyStart;
    /// Says what did not fit, and the size that would keep it whole.
    std::string whyEnd;
    /// The size at which the table, code, paragraph or sentence that the end cuts would stay whole. None if the
    /// embedding model would not read so much.
    std::optional<std::size_t> sizeToKeepWhole;

    /// The part of the chunk's size that is context.
    std::size_t contextSize = 0;
    std::size_t overlapAsked = 0;
    std::size_t overlapGot = 0;
    /// The reason for a difference; empty if there is none.
    std::string whyOverlap;
};

/// Takes microseconds.
Explanation explainChunk(const MeasuredText& text, const ChunkSet& set, std::size_t index, const Recipe& recipe);

} // namespace chunkscope
