#pragma once

#include "core/retrieval/tuning/sweep.h"

namespace chunkscope {

/// A sweep's answer. It is chosen on half of the questions, and its figures are from the other half, because the best
/// of a hundred scores flatters.
struct Recommendation {
    /// With fewer questions than this, nearly all recipes tie.
    static constexpr std::size_t enoughQuestions = 20;

    /// Indexes the sweep's trials: the choice, and the one with the highest recall on the choosing half.
    std::size_t chosen = 0;
    std::size_t leader = 0;
    /// The trials that the choosing half cannot tell from the leader, with the leader. The choice is the one of them
    /// that embeds the fewest tokens; of those within 2% of that, the one with the highest recall.
    std::vector<std::size_t> tied;

    /// Indexes the questions.
    std::vector<std::size_t> choosing;
    std::vector<std::size_t> heldOut;
    Estimate recall;
    /// Over the current recipe.
    Estimate lead;
};

/// None unless at least two different questions were asked. The halves do not depend on the order of the questions.
std::optional<Recommendation> recommend(const Sweep& sweep, const std::vector<Question>& questions);

/// A few sentences: the recipe and its recall, how it stands to the current one, and how it was chosen.
std::vector<std::string> explain(const Recommendation& recommendation, const Sweep& sweep);

/// "83.4%"
std::string percent(double share);
/// "+4.2 points (95% interval -1.0 to +9.3)"
std::string describeLead(const Estimate& lead);

} // namespace chunkscope
