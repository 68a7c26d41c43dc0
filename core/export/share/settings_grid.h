#pragma once

#include "core/pipeline/result.h"

#include <vector>

namespace chunkscope {

/// The settings that a shared page offers: each strategy at each size with each of that size's overlaps.
struct SettingsGrid {
    std::vector<Strategy> strategies;
    /// Rising, and with the overlaps as counts.
    std::vector<std::pair<std::size_t, std::vector<std::size_t>>> overlapsBySize;

    std::vector<ChunkOptions> cells(const ChunkOptions& base) const;
};

/// The usual sizes and overlaps, and those of the result's own recipe. The smallest sizes are left out until all cells
/// together have about `mostChunks`. Topic is left out where it would run a model that the recipe does not run yet.
SettingsGrid usualGrid(const Result& own, std::size_t mostChunks);

/// Only the recipe's size and its two neighbours, with fewer overlaps.
SettingsGrid smallGrid(const Result& own);

} // namespace chunkscope
