#pragma once

#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// One change that was tried, and retrieved a question's evidence.
struct Remedy {
    /// "Return neighbours too", "A size of 256"
    std::string label;
    /// The recipe and the token budget with that change. Apply both.
    Recipe recipe;
    std::size_t budget = 0;
    /// The evidence's rank with it.
    std::size_t rank = 0;
};

/// Tries about a dozen single changes on a question that the recipe misses: what a hit returns, sizes, overlap,
/// parents, stemming, the other retrievers, the cleaning rules that touch its evidence, and more room. Gives those that
/// find it, the ones that change least first. `budget` is as for `retrievalOf`.
///
/// It chunks every document for each change, so call it for one selected question, off the GUI thread. A dense search
/// is Shortlisted: it embeds the sentences once, and then some twenty chunks a change. Throws an Error, or Cancelled.
std::vector<Remedy> findRemedies(std::vector<Tunable> documents, const Recipe& recipe, const Models& models,
                                 std::size_t budget, const Question& question, const Scorer& scorer,
                                 const Work& work = {});

} // namespace chunkscope
