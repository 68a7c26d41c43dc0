#pragma once

#include "core/retrieval/tuning/recommendation.h"

namespace chunkscope {

/// What to do, in words that are ready for the screen.
struct Advice {
    /// Without a full stop: "Use structure at 256 tokens, without overlap", "Keep your recipe".
    std::string headline;
    /// "It finds 86% of the evidence, where your recipe finds 77%. With 84 questions, the true gain is likely 3 to 15
    /// points."
    std::string reason;
    /// Whole sentences that qualify it: unconfirmed evidence, estimates, few questions. Show them all.
    std::vector<std::string> notes;
    /// What Apply sets as the recipe's `chunk`. None where there is nothing to change.
    std::optional<ChunkOptions> options;
};

Advice adviceOf(const Recommendation& recommendation, const Sweep& sweep);

/// For a finished sweep that gave no recommendation, or before any sweep without questions: a sensible start for the
/// recipe's embedding model, which says that it is a rule of thumb.
Advice ruleOfThumb(const Recipe& recipe);

/// `adviceOf` the recommendation if there is one. Otherwise `ruleOfThumb`, with a note on why.
Advice adviceOf(const std::optional<Recommendation>& recommendation, const Sweep& sweep, const Recipe& recipe);

} // namespace chunkscope
