#include "core/recipe/options.h"
#include "core/retrieval/output/tuning_output.h"

#include <nlohmann/json.hpp>

#include <array>

namespace chunkscope {

namespace {

using Json = nlohmann::ordered_json;

constexpr int reportFormat = 1;

std::string written(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// A mean of nothing is null, not 0.
Json ifAny(std::size_t count, double value) {
    return count > 0 ? Json(value) : Json();
}

Json heading(const Evaluation& evaluation) {
    const Retrieval& retrieval = evaluation.retrieval;
    return {{"format", reportFormat},
            {"retriever", findOption("retriever").choices[static_cast<std::size_t>(retrieval.retriever)].name},
            {"reranked", retrieval.reranker != nullptr},
            {"top_k", retrieval.budget == 0 ? Json(retrieval.topK) : Json()},
            {"budget", retrieval.budget > 0 ? Json(retrieval.budget) : Json()},
            {"questions", evaluation.scores.asked},
            {"unconfirmed", evaluation.scores.unconfirmed},
            {"passages", evaluation.scores.passages}};
}

Json figures(const Statistics& statistics, const Scores& scores) {
    return {{"recall", ifAny(scores.asked, scores.recall)},
            {"precision", ifAny(scores.asked, scores.precision)},
            {"iou", ifAny(scores.asked, scores.iou)},
            {"precision_omega", ifAny(scores.passages, scores.precisionOmega)},
            {"intact", ifAny(scores.passages, scores.intact)},
            {"chunks", statistics.chunks},
            {"tokens", statistics.chunkTokens},
            {"findings", statistics.findingCount()}};
}

Json figures(const Standing& side) {
    Json json = figures(side.statistics, side.evaluation.scores);
    json["lost_chars"] = side.lost;
    json["stray_chunks"] = side.strays;
    if (side.toNeighbours)
        json["similarity_to_neighbours"] = *side.toNeighbours;
    if (side.toDocument)
        json["similarity_to_document"] = *side.toDocument;
    return json;
}

Json figures(const Trial& trial, double price) {
    Json json{{"strategy", describe(trial.options.strategy).name},
              {"unit", describe(trial.options.unit).name},
              {"size", trial.options.size},
              {"overlap", describe(trial.options.overlap)},
              {"parent_size", trial.options.parentSize > 0 ? Json(trial.options.parentSize) : Json()}};
    json.update(figures(trial.statistics, trial.evaluation.scores));
    json["cost"] = price > 0 ? Json(costOf(trial.tokensToEmbed(), price)) : Json();
    json["estimated"] = trial.evaluation.isEstimate();
    json["truncated"] = trial.isTruncated();
    return json;
}

Json interval(const Estimate& estimate) {
    return {{"mean", estimate.mean}, {"low", estimate.low}, {"high", estimate.high}};
}

Json changedQuestions(const std::vector<WonAndLost::Change>& changes, const std::vector<Question>& questions) {
    Json rows = Json::array();
    for (const auto& [question, before, after] : changes)
        rows.push_back({{"line", questions[question].line},
                        {"question", questions[question].question},
                        {"recall_a", before},
                        {"recall_b", after}});
    return rows;
}

std::string_view nameOf(Recommendation::Verdict verdict) {
    using enum Recommendation::Verdict;
    return verdict == Switch ? "switch" : verdict == Keep ? "keep" : verdict == Start ? "start" : "replace";
}

} // namespace

std::string evaluationJson(const Standing& side, const Standing* other, const std::vector<Question>& questions,
                           const std::vector<Diagnosis>& diagnoses) {
    constexpr std::array states{"found", "ambiguous", "removed", "missing", "elsewhere"};
    const Evaluation& evaluation = side.evaluation;
    Json json = heading(evaluation);
    json.update(figures(side));
    if (other != nullptr) {
        json["against"] = figures(*other);
        const Estimate lead = recallLead(evaluation, other->evaluation);
        json["recall_lead"] = evaluation.scores.asked > 0 ? interval(lead) : Json();
        json["tie"] = evaluation.scores.asked > 0 ? Json(isTie(lead)) : Json();
        const WonAndLost changes = wonAndLost(other->evaluation, evaluation);
        json["won"] = changedQuestions(changes.won, questions);
        json["lost"] = changedQuestions(changes.lost, questions);
    }
    std::size_t notFound = 0;
    Json rows = Json::array();
    for (std::size_t i = 0; i < questions.size(); ++i) {
        const QuestionScore& score = evaluation.questions[i];
        Json found = Json::array();
        for (const EvidencePlace& passage : (*evaluation.evidence)[i]) {
            found.push_back(states.at(static_cast<std::size_t>(passage.state)));
            notFound += passage.counts() ? 0 : 1;
        }
        rows.push_back(
            {{"line", questions[i].line},
             {"question", questions[i].question},
             {"evidence", std::move(found)},
             {"whole", score.whole},
             {"rank", score.rank ? Json(*score.rank) : Json()},
             {"recall", ifAny(score.asked ? 1 : 0, score.recall)},
             {"confirmed", questions[i].confirmed},
             {"miss", diagnoses[i].reason == MissReason::None ? Json() : Json(nameOf(diagnoses[i].reason))}});
    }
    json["not_found"] = notFound;
    json["per_question"] = std::move(rows);
    return written(json);
}

std::string queryJson(const Collection& collection, const std::string& query, const std::vector<Hit>& hits) {
    Json rows = Json::array();
    for (const Hit& hit : hits)
        rows.push_back({{"doc_id", collection[hit.document].docId}, {"index", hit.chunk}, {"score", hit.score}});
    const Prompt prompt = promptFor(collection, query, hits);
    return written({{"format", reportFormat},
                    {"hits", std::move(rows)},
                    {"prompt", prompt.text},
                    {"tokens", prompt.budget.topKTokens},
                    {"available", prompt.budget.available},
                    {"fits", prompt.budget.topKFit}});
}

std::string sweepJson(const Sweep& sweep, const std::optional<Recommendation>& recommendation, const Recipe& recipe) {
    const double price = recipe.embedder.price;
    Json json = heading(sweep.current.evaluation);
    json["current"] = figures(sweep.current, price);
    json["recommended"] = nullptr;
    if (recommendation) {
        Json& chosen = json["recommended"] = figures(recommendation->advised(sweep), price);
        chosen["verdict"] = nameOf(recommendation->verdict);
        chosen["best_trial"] = recommendation->chosen;
        chosen["more_questions"] = recommendation->moreQuestions;
        chosen["choosing_questions"] = recommendation->choosing;
        chosen["held_out_questions"] = recommendation->questions;
        chosen["held_out_recall"] = interval(recommendation->recall);
        chosen["lead_over_current"] = interval(recommendation->lead);
        chosen["ties_with_current"] = recommendation->verdict != Recommendation::Verdict::Switch;
        chosen["tied_trials"] = recommendation->tied;
    }
    const Advice advice = adviceOf(recommendation, sweep, recipe);
    json["advice"] = {{"headline", advice.headline}, {"reason", advice.reason}, {"notes", advice.notes}};
    for (const Trial& trial : sweep.trials)
        json["trials"].push_back(figures(trial, price));
    return written(json);
}

} // namespace chunkscope
