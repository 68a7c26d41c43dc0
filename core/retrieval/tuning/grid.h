#pragma once

#include "core/recipe/recipe.h"

#include <string_view>

namespace chunkscope {

/// The chunking options that a sweep varies.
struct Grid {
    std::vector<Strategy> strategies;
    std::vector<std::size_t> sizes;
    std::vector<Amount> overlaps;
    /// Parent-and-child recipes: each size with parents so many times as large. They have the first of the strategies
    /// and of the overlaps.
    std::vector<std::size_t> parentFactors;

    /// Each combination by strategy, then size, then overlap, but for those whose overlap is not below their size; and
    /// then the parent-and-child recipes.
    std::vector<ChunkOptions> cells(const ChunkOptions& base) const;

    friend bool operator==(const Grid&, const Grid&) = default;
};

/// Every strategy, the sizes that are usual in the recipe's unit and within its input limit, three overlaps, and
/// parents of two and four times the size.
Grid usualGrid(const Recipe& recipe);

/// The grid with the lists that are not blank in the place of its own. They are as the command line spells them:
/// "window,topic", "128,256", "0,15%", and "2,4" or "none". Throws an Error.
Grid withLists(Grid grid, std::string_view strategies, std::string_view sizes, std::string_view overlaps,
               std::string_view parentFactors = {});

/// A grid as `withLists` reads it.
struct GridLists {
    std::string strategies;
    std::string sizes;
    std::string overlaps;
    std::string parentFactors;
};
GridLists listsOf(const Grid& grid);

/// "structure, 256 tokens, overlap 10%", with ", parents of 1,024" where it has them.
std::string describe(const ChunkOptions& options);
/// The same for the middle of a sentence: "structure at 256 tokens, without overlap".
std::string describeInWords(const ChunkOptions& options);
/// "64", "10%"
std::string describe(Amount amount);

/// Whether both cut alike, though one may spell its overlap "0" and the other "0%".
bool cutsAlike(ChunkOptions a, ChunkOptions b);

/// About how many tokens one of the unit is in English prose, to place sizes in any unit on one scale.
double tokensPer(Unit unit);

} // namespace chunkscope
