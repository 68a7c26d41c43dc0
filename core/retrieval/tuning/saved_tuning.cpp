#include "core/retrieval/tuning/saved_tuning.h"

#include "core/base/wording.h"
#include "core/recipe/options.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace chunkscope {

namespace {

using SavedJson = nlohmann::ordered_json;

constexpr int tuningFormat = 1;

/// The options that differ from their defaults, by their names.
SavedJson savedOptions(const ChunkOptions& options) {
    static const Recipe defaults;
    const Recipe recipe{.chunk = options};
    SavedJson json = SavedJson::object();
    for (const Option& option : allOptions())
        if (const std::string value = option.get(recipe); value != option.get(defaults))
            json[std::string(option.name)] = value;
    return json;
}

ChunkOptions restoredOptions(const SavedJson& json) {
    Settings settings;
    for (const auto& field : json.items())
        settings.emplace_back(field.key(), field.value());
    return withSettings({}, settings).chunk;
}

/// "1 0.25 - 0", with a dash for a question that was not asked. An indented array would take a line for each.
std::string savedRecalls(const std::vector<QuestionScore>& questions) {
    std::vector<std::string> recalls;
    recalls.reserve(questions.size());
    for (const QuestionScore& score : questions)
        recalls.push_back(score.asked ? fmt::format("{}", score.recall) : "-");
    return joined(recalls, " ");
}

std::vector<QuestionScore> restoredRecalls(const std::string& text) {
    std::vector<QuestionScore> questions;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        const bool asked = word != "-";
        questions.push_back(
            {.asked = asked, .recall = asked ? std::clamp(SavedJson::parse(word).get<double>(), 0.0, 1.0) : 0});
    }
    return questions;
}

/// Calls `visit` with the name and the place of each plain figure of a trial.
template <class SomeTrial, class Visit>
void forEachFigure(SomeTrial& trial, const Visit& visit) {
    visit("documents", trial.statistics.documents);
    visit("chunks", trial.statistics.chunks);
    visit("text_tokens", trial.statistics.textTokens);
    visit("tokens", trial.statistics.chunkTokens);
    visit("prefix_tokens", trial.statistics.prefixTokens);
    visit("truncated_tokens", trial.statistics.truncatedTokens);
    auto& scores = trial.evaluation.scores;
    visit("questions", scores.asked);
    visit("unconfirmed", scores.unconfirmed);
    visit("passages", scores.passages);
    visit("recall", scores.recall);
    visit("precision", scores.precision);
    visit("iou", scores.iou);
    visit("precision_omega", scores.precisionOmega);
    visit("intact", scores.intact);
}

SavedJson savedTrial(const Trial& trial) {
    SavedJson json{{"options", savedOptions(trial.options)}, {"estimated", trial.evaluation.isEstimate()}};
    forEachFigure(trial, [&](const char* name, auto value) { json[name] = value; });
    json["findings"] = SavedJson::object();
    for (const auto& [finding, count] : trial.statistics.findings)
        json["findings"][std::string(describe(finding).name)] = count;
    json["recalls"] = savedRecalls(trial.evaluation.questions);
    return json;
}

Trial restoredTrial(const SavedJson& json, const Retrieval& retrieval) {
    Trial trial{restoredOptions(json.at("options")), {}, {retrieval, nullptr, restoredRecalls(json.at("recalls"))}};
    trial.evaluation.accuracy = json.at("estimated").get<bool>() ? Accuracy::Estimated : Accuracy::Exact;
    forEachFigure(trial, [&](const char* name, auto& value) { json.at(name).get_to(value); });
    for (const auto& field : json.at("findings").items())
        trial.statistics.findings[findingNamed(field.key())] = field.value();
    return trial;
}

SavedJson savedSweep(const Sweep& sweep) {
    const GridLists lists = listsOf(sweep.grid);
    const Retrieval& retrieval = sweep.current.evaluation.retrieval;
    SavedJson json{{"fingerprint", sweep.fingerprint},
                   {"partial", sweep.partial},
                   {"retriever", sweep.retriever},
                   {"top_k", retrieval.topK},
                   {"budget", retrieval.budget},
                   {"strategies", lists.strategies},
                   {"sizes", lists.sizes},
                   {"overlaps", lists.overlaps},
                   {"parents", lists.parentFactors},
                   {"wordings", sweep.wordings},
                   {"current", savedTrial(sweep.current)},
                   {"trials", SavedJson::array()}};
    for (const Trial& trial : sweep.trials)
        json["trials"].push_back(savedTrial(trial));
    return json;
}

std::optional<Sweep> restoredSweep(const SavedJson& json) {
    const auto text = [&](const char* name) { return json.at(name).get<std::string>(); };
    const Retrieval retrieval{.topK = json.at("top_k"), .budget = json.at("budget")};
    Sweep sweep{.current = restoredTrial(json.at("current"), retrieval),
                .grid = withLists({}, text("strategies"), text("sizes"), text("overlaps"), text("parents")),
                .partial = json.at("partial"),
                .retriever = text("retriever"),
                .fingerprint = text("fingerprint"),
                .wordings = json.at("wordings").get<std::vector<std::uint32_t>>()};
    for (const SavedJson& trial : json.at("trials"))
        sweep.trials.push_back(restoredTrial(trial, retrieval));
    const auto isWhole = [&](const Trial& trial) { return trial.evaluation.questions.size() == sweep.wordings.size(); };
    if (!isWhole(sweep.current) || !std::all_of(sweep.trials.begin(), sweep.trials.end(), isWhole))
        return std::nullopt;
    return sweep;
}

} // namespace

std::string tuningToJson(const SavedTuning& tuning) {
    SavedJson json{{"format", tuningFormat},
                   {"all_documents", tuning.allDocuments},
                   {"budget", tuning.budget},
                   {"at_top_k", tuning.atTopK}};
    if (tuning.sweep)
        json["sweep"] = savedSweep(*tuning.sweep);
    return json.dump();
}

SavedTuning tuningFromJson(std::string_view json) {
    SavedTuning tuning;
    try {
        const SavedJson saved = SavedJson::parse(json);
        if (saved.at("format") != tuningFormat)
            return tuning;
        tuning = {saved.at("all_documents"), std::max<std::size_t>(saved.at("budget").get<std::size_t>(), 1),
                  saved.at("at_top_k")};
        if (saved.contains("sweep"))
            tuning.sweep = restoredSweep(saved["sweep"]);
        return tuning;
    } catch (const SavedJson::exception&) {
        return tuning;
    } catch (const Error&) {
        return tuning;
    }
}

} // namespace chunkscope
