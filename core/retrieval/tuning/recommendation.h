#pragma once

#include "core/retrieval/tuning/sweep.h"

namespace chunkscope {

/// A sweep's answer, in figures. `adviceOf` puts it into words.
struct Recommendation {
    enum class Verdict {
        Switch,  ///< questions that did not choose it show a gain over the current recipe
        Keep,    ///< they show none
        Start,   ///< they show none yet, but nobody chose the current recipe: it is the default
        Replace, ///< they show none, but the embedding model truncates the current recipe's chunks
    };

    /// With fewer questions than this, nearly all recipes tie.
    static constexpr std::size_t enoughQuestions = 20;

    Verdict verdict = Verdict::Keep;
    /// Indexes the sweep's trials: the best guess. It is exact and not truncated, and is advised unless the verdict is
    /// Keep.
    std::size_t chosen = 0;
    /// The trials that the questions cannot tell from it, with itself, rising.
    std::vector<std::size_t> tied;

    /// How many questions were asked, and how many of them made each choice of the cross-validation.
    std::size_t questions = 0;
    std::size_t choosing = 0;
    /// Cross-validated: each question is scored with the recipe that the others choose.
    Estimate recall;
    /// Over the current recipe, in the same way.
    Estimate lead;
    /// Roughly how many more would settle whether there is a gain that matters; 0 if that is settled.
    std::size_t moreQuestions = 0;

    /// The trial to use: `chosen`, or the current recipe.
    const Trial& advised(const Sweep& sweep) const {
        return verdict == Verdict::Keep ? sweep.current : sweep.trials[chosen];
    }
};

/// None for a partial sweep, with fewer than two different questions, or if the model truncates every recipe of the
/// grid. It does not depend on the order of the questions. Takes some tens of milliseconds.
std::optional<Recommendation> recommend(const Sweep& sweep);

} // namespace chunkscope
