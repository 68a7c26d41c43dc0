#pragma once

#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// Recipes are compared within this many retrieved tokens unless the user says otherwise.
constexpr std::size_t defaultTokenBudget = 1000;

/// The chunking options that a sweep varies.
struct Grid {
    std::vector<Strategy> strategies;
    std::vector<std::size_t> sizes;
    std::vector<Amount> overlaps;

    /// Each combination, by strategy, then size, then overlap, but for those whose overlap is not below their size.
    std::vector<ChunkOptions> cells(const ChunkOptions& base) const;

    friend bool operator==(const Grid&, const Grid&) = default;
};

/// Every strategy, the sizes that are usual in the recipe's unit and within its input limit, and three overlaps.
Grid usualGrid(const Recipe& recipe);

/// The grid with the lists that are not blank in the place of its own. They are as the command line spells them:
/// "window,topic", "128,256", "0,15%". Throws an Error.
Grid withLists(Grid grid, std::string_view strategies, std::string_view sizes, std::string_view overlaps);

/// "structure, 256 tokens, overlap 10%"
std::string describe(const ChunkOptions& options);
/// "64", "10%"
std::string describe(Amount amount);

/// One recipe of a sweep, measured.
struct Trial {
    ChunkOptions options;
    Statistics statistics;
    Evaluation evaluation;
};

struct Sweep {
    /// The recipe as it was, to which the others are held.
    Trial current;
    /// In the order of the cells.
    std::vector<Trial> trials;
};

/// Measures the recipe with each cell's options, on all cores. `measured` is called with each trial as it is done,
/// from any thread but one at a time. The retrieval's embedder also serves `topic`. Throws an Error, or Cancelled.
Sweep sweep(std::vector<Tunable> documents, const Recipe& recipe, const Grid& grid,
            const std::vector<Question>& questions, const Retrieval& retrieval, const Work& work = {},
            const std::function<void(const Trial&)>& measured = {});

} // namespace chunkscope
