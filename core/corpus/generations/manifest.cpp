#include "core/corpus/generations/manifest.h"

#include "core/base/timestamp.h"
#include "core/base/version.h"
#include "core/recipe/recipe_json.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace chunkscope::batch {

namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// An object's members, indented, without its braces.
std::string membersOf(const Json& object) {
    const std::string text = dumped(object, 2);
    return text.substr(2, text.size() - 4);
}

Json orNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// Of its vocabulary or its file. An estimate has neither.
Json tokenizerSha256(const std::string& fingerprint) {
    if (fingerprint == "cl100k_base")
        return CL100K_SHA256;
    if (fingerprint == "o200k_base")
        return O200K_SHA256;
    return fingerprint.starts_with("estimate-") ? Json() : Json(fingerprint);
}

Json modelsJson(const ModelHashes& models) {
    Json json = Json::object();
    for (const auto& [option, model] : models)
        json[option] = {{"name", model.name}, {"sha256", model.sha256}};
    return json;
}

Json vectorsJson(const std::optional<VectorTotals>& vectors) {
    if (!vectors)
        return nullptr;
    return {{"model", orNull(vectors->model)},
            {"sha256", orNull(vectors->sha256)},
            {"dimensions", vectors->dimensions},
            {"embedded", vectors->embedded},
            {"reused", vectors->reused}};
}

/// The worst first, without those that the user has accepted.
Json problemsOf(const std::string& docId, const Outcome& outcome, NearCopyFinder& copies) {
    auto problems = Json::parse(outcome.product.problems).get<std::vector<Json>>();
    if (const std::optional<Problem> copy = copies.add(docId, outcome.product.sketch))
        problems.push_back(Json::parse(problemsJson({*copy}))[0]);
    std::erase_if(problems, [&](const Json& problem) {
        return std::ranges::count(outcome.acceptedProblems, problem.value("name", "")) > 0;
    });
    std::ranges::stable_sort(problems, std::greater(), [](const Json& problem) { return problem.value("lost", 0.0); });
    return problems;
}

} // namespace

Manifest::Manifest(const std::filesystem::path& file, const Recipe& recipe, const std::string& tokenizerFingerprint)
    : file_(file) {
    const Json head{
        {"format", batchFormat},
        {"version", version()},
        {"created_at", timestamp()},
        {"recipe", Json::parse(publicRecipeJson(recipe))},
        {"tokenizer", {{"name", recipe.embedder.tokenizer}, {"sha256", tokenizerSha256(tokenizerFingerprint)}}}};
    file_.write("{\n" + membersOf(head) + ",\n  \"documents\": [");
}

bool Manifest::add(const std::string& docId, const Outcome& outcome, const DocumentCounts& counts) {
    const Product& product = outcome.product;
    Json entry{{"doc_id", docId},
               {"status", nameOf(outcome.status)},
               {"reason", orNull(outcome.reason)},
               {"raw_sha256", orNull(outcome.rawSha256)},
               {"text_sha256", outcome.kept ? Json() : orNull(product.textSha256)},
               {"chunks", counts.chunks},
               {"tokens", counts.tokens},
               {"reused", outcome.reused},
               {"kept", nullptr},
               {"excluded", product.excluded},
               {"dropped", counts.dropped},
               {"repeats", counts.repeats},
               {"warnings", outcome.warnings},
               {"problems", problemsOf(docId, outcome, copies_)},
               {"masked", product.masked},
               {"settings", outcome.settings}};
    if (outcome.kept) {
        entry["kept"] = {{"version", product.origin.version},           {"raw_sha256", product.origin.rawSha256},
                         {"text_sha256", product.textSha256},           {"word_lists", product.wordLists},
                         {"models", modelsJson(product.origin.models)}, {"recipe", Json::parse(product.origin.recipe)}};
    } else {
        wordLists_.insert(product.wordLists.begin(), product.wordLists.end());
        models_.insert(product.origin.models.begin(), product.origin.models.end());
    }
    file_.write((std::exchange(first_, false) ? "\n    " : ",\n    ") + dumped(entry));
    return !entry["problems"].empty();
}

void Manifest::commit(const BatchTotals& totals) {
    Json wordLists = Json::object();
    for (const auto& [language, hash] : wordLists_)
        wordLists[language] = orNull(hash);
    const Json tail{{"word_lists", wordLists},
                    {"models", modelsJson(models_)},
                    {"vectors", vectorsJson(totals.vectors)},
                    {"totals",
                     {{"documents", totals.documents},
                      {"ready", totals.ready},
                      {"empty", totals.empty},
                      {"failed", totals.failed},
                      {"unsupported", totals.unsupported},
                      {"with_problems", totals.withProblems},
                      {"reused", totals.reused},
                      {"kept", totals.kept},
                      {"withdrawn", totals.withdrawn},
                      {"chunks", totals.chunks},
                      {"tokens", totals.tokens},
                      {"duplicates", totals.duplicates},
                      {"dropped", totals.dropped},
                      {"excluded", totals.excluded}}}};
    file_.write("\n  ],\n" + membersOf(tail) + "\n}\n");
    file_.commit();
}

int manifestFormat(const std::filesystem::path& file) {
    struct Found {
        int format;
    };
    std::ifstream stream(file, std::ios::binary);
    bool isNext = false;
    try {
        std::ignore = Json::parse(
            stream,
            [&](int depth, Json::parse_event_t event, Json& value) {
                if (isNext)
                    throw Found{value.is_number_integer() ? value.get<int>() : 0};
                isNext = depth == 1 && event == Json::parse_event_t::key && value == "format";
                return depth <= 1;
            },
            false);
    } catch (const Found& found) {
        return found.format;
    }
    return 0;
}

} // namespace chunkscope::batch
