#include "core/retrieval/tuning/advice.h"

#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace chunkscope {

namespace {

using Verdict = Recommendation::Verdict;

long pointsOf(double share) {
    return std::lround(100 * share);
}

/// "likely 3 to 15 points", "anywhere from a loss of 2 points to a gain of 9"
std::string describeRange(const Estimate& lead) {
    const long low = pointsOf(lead.low);
    const long high = pointsOf(lead.high);
    const auto points = [](long count) { return counted(static_cast<std::size_t>(std::abs(count)), "point"); };
    if (low == high)
        return high == 0 ? "makes no difference" : (high > 0 ? "gains about " : "loses about ") + points(high);
    if (low < 0 && high > 0)
        return fmt::format("could lose {} or gain {}", points(low), high);
    if (high <= 0)
        return "gains nothing, and could lose " + points(low);
    return low == 0 ? "could gain up to " + points(high) + ", or nothing"
                    : fmt::format("likely gains {} to {}", low, points(high));
}

/// Both recalls, as the charts show them. They flatter the choice, so where their difference lies outside the
/// cross-validated range they are left out, and the range speaks alone.
std::string describeRecalls(const Trial& chosen, const Trial& current, const Estimate& lead) {
    const long its = pointsOf(chosen.evaluation.scores.recall);
    const long yours = pointsOf(current.evaluation.scores.recall);
    if (its < yours || its - yours < pointsOf(lead.low) || its - yours > pointsOf(lead.high))
        return {};
    return its == yours ? fmt::format("It finds {}% of the evidence, as your recipe does. ", its)
                        : fmt::format("It finds {}% of the evidence, where your recipe finds {}%. ", its, yours);
}

std::string describeWhatSettles(const Recommendation& recommendation) {
    return recommendation.moreQuestions == 0
               ? " More questions are unlikely to change that."
               : " About " + grouped(recommendation.moreQuestions) + " more questions would settle it.";
}

std::vector<std::string> notesOn(const Recommendation& recommendation, const Sweep& sweep) {
    std::vector<std::string> notes;
    if (const std::string unconfirmed = describeUnconfirmed(sweep.current.evaluation.scores); !unconfirmed.empty())
        notes.push_back(unconfirmed);
    if (recommendation.questions < Recommendation::enoughQuestions)
        notes.push_back(fmt::format("So few questions say little: use {} or more before you rely on this.",
                                    Recommendation::enoughQuestions));
    const auto estimated = std::count_if(sweep.trials.begin(), sweep.trials.end(),
                                         [](const Trial& trial) { return trial.evaluation.isEstimate(); });
    if (estimated > 0)
        notes.push_back(fmt::format(
            "Your recipe and the best contenders were scored exactly. The other {} are estimates.", estimated));
    return notes;
}

} // namespace

Advice adviceOf(const Recommendation& recommendation, const Sweep& sweep) {
    const Trial& chosen = sweep.trials[recommendation.chosen];
    const std::string recipe = describeInWords(chosen.options);
    const std::string judged = "Going by " + counted(recommendation.questions, "question") + ", a change " +
                               describeRange(recommendation.lead) + ".";
    Advice advice{.notes = notesOn(recommendation, sweep), .options = chosen.options};
    switch (recommendation.verdict) {
    case Verdict::Switch:
        advice.headline = "Use " + recipe;
        advice.reason = describeRecalls(chosen, sweep.current, recommendation.lead) + judged;
        break;
    case Verdict::Replace:
        advice.headline = "Use " + recipe;
        advice.reason =
            "The embedding model cuts off the ends of your recipe's chunks, and reads all of these. " + judged;
        break;
    case Verdict::Start:
        advice.headline = "Keep your recipe, if you have chosen one";
        advice.reason = "No recipe is shown to be better than the default. " + judged +
                        describeWhatSettles(recommendation) + " If you are only starting, the best guess is " + recipe +
                        ".";
        break;
    case Verdict::Keep:
        advice.headline = "Keep your recipe";
        advice.options.reset();
        advice.reason =
            fmt::format("It finds {}% of the evidence, and ", pointsOf(sweep.current.evaluation.scores.recall));
        advice.reason += cutsAlike(chosen.options, sweep.current.options)
                             ? "is the best guess of the " + counted(sweep.trials.size(), "recipe") + " tried."
                             : "no other recipe is shown to be better. " + judged + describeWhatSettles(recommendation);
        break;
    }
    return advice;
}

Advice ruleOfThumb(const Recipe& recipe) {
    // A few paragraphs. Models that read no more than this were trained on shorter texts still.
    constexpr std::size_t usualSize = 256;
    const std::size_t limit = recipe.embedder.inputLimit;
    const bool isSmallModel = limit > 0 && limit <= usualSize;
    ChunkOptions options{.size = isSmallModel ? std::min(limit, usualSize / 2) : usualSize, .overlap = {0, true}};
    options.maxChunks = recipe.chunk.maxChunks;
    Advice advice{"Start with " + describeInWords(options),
                  "This is a rule of thumb, not a measurement. " +
                      (isSmallModel
                           ? "The embedding model reads only " + counted(limit, "token") +
                                 ", and such models do best on short passages. "
                           : std::string("Chunks of a few paragraphs that follow the headings suit most searches. ")) +
                      "Add questions to see what is best for your documents."};
    if (!cutsAlike(options, recipe.chunk))
        advice.options = options;
    else
        advice.headline = "Your recipe is a sensible start";
    return advice;
}

Advice adviceOf(const std::optional<Recommendation>& recommendation, const Sweep& sweep, const Recipe& recipe) {
    if (recommendation)
        return adviceOf(*recommendation, sweep);
    Advice advice = ruleOfThumb(recipe);
    if (sweep.partial)
        advice.notes.emplace_back("The sweep was not finished. Run it again, and it goes on where it stopped.");
    else if (std::all_of(sweep.trials.begin(), sweep.trials.end(), std::mem_fn(&Trial::isTruncated)))
        advice.notes.emplace_back("The embedding model would truncate every recipe that was tried. Try smaller sizes.");
    else
        advice.notes.emplace_back("A recommendation needs at least two questions.");
    return advice;
}

} // namespace chunkscope
