#include "core/retrieval/tuning/recommendation.h"

#include "core/retrieval/tuning/merits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace chunkscope {

namespace {

constexpr std::size_t folds = 10;
/// The questions are divided this many times, so that the luck of one division does not show.
constexpr std::size_t divisions = 5;
/// Fewer questions can all agree by chance, and their interval then looks certain.
constexpr std::size_t fewestToShowAGain = 8;
/// A smaller gain is not worth writing more questions for.
constexpr double gainThatMatters = 0.03;

using Groups = std::vector<std::vector<std::size_t>>;

/// The questions that were asked, with those of one wording together, in an order that is theirs and not their file's.
Groups groupsOf(const Sweep& sweep, const std::vector<std::size_t>& asked) {
    std::map<std::uint32_t, std::vector<std::size_t>> byWording;
    for (const std::size_t question : asked)
        byWording[sweep.wordings[question]].push_back(question);
    Groups groups;
    for (auto& [wording, same] : byWording)
        groups.push_back(std::move(same));
    return groups;
}

std::vector<double> recallsOf(const Trial& trial, const Groups& groups) {
    std::vector<double> recalls;
    for (const std::vector<std::size_t>& same : groups)
        for (const std::size_t question : same)
            recalls.push_back(trial.evaluation.questions[question].recall);
    return recalls;
}

double sumOf(const Trial& trial, const std::vector<std::size_t>& questions) {
    return std::accumulate(questions.begin(), questions.end(), 0.0,
                           [&](double sum, std::size_t i) { return sum + trial.evaluation.questions[i].recall; });
}

/// Each question's recall with the recipe that the other folds choose, in the order of the groups.
std::vector<double> crossValidated(const Sweep& sweep, const Merits& merits, const Groups& groups) {
    std::vector<double> heldOut(sweep.wordings.size());
    std::vector<std::size_t> order(groups.size());
    std::iota(order.begin(), order.end(), 0);
    // The standard fixes this engine's numbers, but not what std::shuffle makes of them.
    std::mt19937 random(1);
    const std::size_t count = std::min(folds, groups.size());
    for (std::size_t division = 0; division < divisions; ++division) {
        for (std::size_t i = order.size(); i > 1; --i)
            std::swap(order[i - 1], order[random() % i]);
        for (std::size_t fold = 0; fold < count; ++fold) {
            std::vector<std::size_t> choosing;
            std::vector<std::size_t> scored;
            for (std::size_t i = 0; i < order.size(); ++i) {
                std::vector<std::size_t>& side = i % count == fold ? scored : choosing;
                side.insert(side.end(), groups[order[i]].begin(), groups[order[i]].end());
            }
            const Trial& choice = sweep.trials[merits.ranking(choosing).front()];
            for (const std::size_t question : scored)
                heldOut[question] += choice.evaluation.questions[question].recall;
        }
    }
    std::vector<double> recalls;
    for (const std::vector<std::size_t>& same : groups)
        for (const std::size_t question : same)
            recalls.push_back(heldOut[question] / divisions);
    return recalls;
}

/// An interval narrows with the square root of the number of questions. It must leave out 0, or any gain that matters.
std::size_t questionsToSettle(const Estimate& lead, std::size_t asked) {
    const auto have = static_cast<double>(asked);
    const double ratio = (lead.high - lead.low) / 2 / std::max(lead.mean, gainThatMatters);
    double more = have * (ratio * ratio - 1);
    if (asked < Recommendation::enoughQuestions)
        more = std::max(more, Recommendation::enoughQuestions - have);
    else if (lead.high <= gainThatMatters)
        return 0;
    const double step = more < 100 ? 10 : more < 500 ? 50 : 100;
    return static_cast<std::size_t>(std::max(1.0, std::ceil(more / step)) * step);
}

bool isDefault(const ChunkOptions& options) {
    return options == ChunkOptions();
}

} // namespace

std::optional<Recommendation> recommend(const Sweep& sweep) {
    using enum Recommendation::Verdict;
    if (sweep.partial)
        return std::nullopt;
    const Merits merits(sweep);
    const Groups groups = groupsOf(sweep, merits.asked());
    const std::vector<std::size_t> ranking = merits.ranking();
    const auto best = std::find_if(ranking.begin(), ranking.end(),
                                   [&](std::size_t trial) { return !sweep.trials[trial].evaluation.isEstimate(); });
    if (groups.size() < 2 || best == ranking.end())
        return std::nullopt;

    Recommendation answer{.chosen = *best, .questions = merits.asked().size()};
    answer.choosing = answer.questions - answer.questions / std::min(folds, groups.size());
    const Trial& chosen = sweep.trials[answer.chosen];
    const std::vector<double> recalls = recallsOf(chosen, groups);
    for (const std::size_t trial : ranking)
        if (isTie(estimateLead(recalls, recallsOf(sweep.trials[trial], groups))))
            answer.tied.push_back(trial);
    std::sort(answer.tied.begin(), answer.tied.end());

    const std::vector<double> heldOut = crossValidated(sweep, merits, groups);
    answer.recall = estimateMean(heldOut);
    answer.lead = estimateLead(heldOut, recallsOf(sweep.current, groups));
    if (cutsAlike(chosen.options, sweep.current.options))
        return answer;

    const double ahead = sumOf(chosen, merits.asked()) - sumOf(sweep.current, merits.asked());
    if (ahead > 0 && answer.lead.mean > 0 && !isTie(answer.lead) && groups.size() >= fewestToShowAGain) {
        answer.verdict = Switch;
        return answer;
    }
    answer.moreQuestions = questionsToSettle(answer.lead, groups.size());
    if (sweep.current.isTruncated())
        answer.verdict = Replace;
    else if (isDefault(sweep.current.options) && ahead >= 0)
        answer.verdict = Start;
    return answer;
}

} // namespace chunkscope
