#pragma once

#include "core/corpus/generations/totals.h"
#include "core/models/embedder.h"

#include <filesystem>
#include <vector>

namespace chunkscope::batch {

/// Writes `vectorsFile` for a generation whose `chunksFile` is whole and has `chunks` lines. A vector is copied from
/// one of the `earlier` generations if that has it undamaged, for the same content, model, input limit and passage
/// prefix. Only the others are computed. Throws an Error, or Cancelled.
VectorTotals storeVectors(const std::filesystem::path& generation, std::size_t chunks,
                          const std::vector<std::filesystem::path>& earlier, const Embedder& embedder,
                          const Recipe& recipe, const Work& work);

} // namespace chunkscope::batch
