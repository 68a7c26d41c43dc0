#include "core/retrieval/tuning/recommendation.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace chunkscope {

namespace {

/// Without overlap all recipes embed the same text, and differ by the white space at their cuts.
constexpr double sameCost = 1.02;

std::vector<double> recallsOf(const Trial& trial, const std::vector<std::size_t>& questions) {
    std::vector<double> recalls;
    recalls.reserve(questions.size());
    for (const std::size_t question : questions)
        recalls.push_back(trial.evaluation.questions[question].recall);
    return recalls;
}

} // namespace

std::optional<Recommendation> recommend(const Sweep& sweep, const std::vector<Question>& questions) {
    // A question that is asked twice stays on one side.
    std::map<std::string, std::vector<std::size_t>> shuffled;
    for (std::size_t i = 0; i < questions.size(); ++i)
        if (sweep.current.evaluation.questions[i].asked)
            shuffled[sha256(questions[i].question)].push_back(i);
    if (shuffled.size() < 2 || sweep.trials.empty())
        return std::nullopt;
    Recommendation answer;
    std::size_t turn = 0;
    for (const auto& [hash, same] : shuffled) {
        auto& half = turn++ % 2 == 0 ? answer.choosing : answer.heldOut;
        half.insert(half.end(), same.begin(), same.end());
    }

    std::vector<std::vector<double>> recalls;
    std::vector<double> sums;
    for (const Trial& trial : sweep.trials) {
        recalls.push_back(recallsOf(trial, answer.choosing));
        sums.push_back(std::accumulate(recalls.back().begin(), recalls.back().end(), 0.0));
    }
    answer.leader = std::max_element(sums.begin(), sums.end()) - sums.begin();
    const auto tokens = [&](std::size_t i) { return static_cast<double>(sweep.trials[i].statistics.chunkTokens); };
    double fewest = tokens(answer.leader);
    for (std::size_t i = 0; i < sweep.trials.size(); ++i)
        if (isTie(estimateLead(recalls[answer.leader], recalls[i]))) {
            answer.tied.push_back(i);
            fewest = std::min(fewest, tokens(i));
        }
    const auto merit = [&](std::size_t i) { return std::tuple(tokens(i) <= fewest * sameCost, sums[i], -tokens(i)); };
    answer.chosen = *std::max_element(answer.tied.begin(), answer.tied.end(),
                                      [&](std::size_t a, std::size_t b) { return merit(a) < merit(b); });

    const std::vector<double> heldOut = recallsOf(sweep.trials[answer.chosen], answer.heldOut);
    answer.recall = estimateMean(heldOut);
    answer.lead = estimateLead(heldOut, recallsOf(sweep.current, answer.heldOut));
    return answer;
}

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string describeLead(const Estimate& lead) {
    return fmt::format("{:+.1f} points (95% interval {:+.1f} to {:+.1f})", 100 * lead.mean, 100 * lead.low,
                       100 * lead.high);
}

std::vector<std::string> explain(const Recommendation& recommendation, const Sweep& sweep) {
    const Trial& chosen = sweep.trials[recommendation.chosen];
    const Estimate& recall = recommendation.recall;
    const Estimate& lead = recommendation.lead;
    std::vector<std::string> sentences{fmt::format("Recommended: {}.", describe(chosen.options)),
                                       fmt::format("Its recall on {} is {} (95% interval {} to {}).",
                                                   counted(recommendation.heldOut.size(), "held-out question"),
                                                   percent(recall.mean), percent(recall.low), percent(recall.high))};
    if (chosen.options != sweep.current.options)
        sentences.push_back(fmt::format("Against {}, that is {}: {}.", describe(sweep.current.options),
                                        isTie(lead)     ? "a tie"
                                        : lead.mean > 0 ? "better"
                                                        : "worse",
                                        describeLead(lead)));
    const std::string others = "On the other " + counted(recommendation.choosing.size(), "question");
    sentences.push_back(recommendation.tied.size() == 1
                            ? others + " it was ahead of every other recipe."
                            : fmt::format("{}, {} of {} recipes tied for the lead, and fewer tokens decided.", others,
                                          recommendation.tied.size(), sweep.trials.size()));
    if (recommendation.choosing.size() + recommendation.heldOut.size() < Recommendation::enoughQuestions)
        sentences.push_back(fmt::format("So few questions say little: write {} or more before you rely on this.",
                                        Recommendation::enoughQuestions));
    return sentences;
}

} // namespace chunkscope
