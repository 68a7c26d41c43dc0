#pragma once

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"

#include <span>

namespace chunkscope {

/// Cuts the text as the options say. `shifts` is for `topic`: for each of the outline's sentences, from 0 to 1, how
/// much the subject changes before it. Throws an Error past the limit of chunks.
ChunkSet chunkText(const MeasuredText& text, const ChunkOptions& options, const Work& work = {},
                   std::span<const float> shifts = {});

/// The strategy's name and version. The version rises whenever the same input would be cut elsewhere.
std::string_view policyOf(const ChunkOptions& options);

/// Whether the strategy follows headings, tables and code, and adds context.
constexpr bool followsStructure(Strategy strategy) {
    return strategy == Strategy::Structure || strategy == Strategy::Topic;
}

} // namespace chunkscope
