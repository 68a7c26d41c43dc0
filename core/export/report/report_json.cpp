#include "core/export/report/report.h"
#include "core/recipe/recipe_json.h"

#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

using Json = nlohmann::ordered_json;

Json statisticsJson(const DocumentReport& report, const Recipe& recipe) {
    const Statistics& s = report.statistics;
    return {{"chunks", s.chunks},
            {"chunks_per_document",
             s.documents == 0 ? 0 : static_cast<double>(s.chunks) / static_cast<double>(s.documents)},
            {"min", s.minSize()},
            {"median", s.medianSize()},
            {"mean", s.meanSize()},
            {"max", s.maxSize()},
            {"words", s.textWords},
            {"tokens", s.textTokens},
            {"tokens_are_estimates", recipe.embedder.tokenizer.starts_with("estimate-")},
            {"tokens_per_word", s.tokensPerWord()},
            {"word_occurrences", s.chunkWords},
            {"chunk_tokens", s.chunkTokens},
            {"overlap_chunks", report.overlapChunks},
            {"overlap_tokens", s.overlapTokens},
            {"document_tokens", s.documentTokens()},
            {"context_tokens", s.contextTokens},
            {"special_tokens", s.specialTokens},
            {"prefix_tokens", s.prefixTokens},
            {"parents", s.parents},
            {"truncated_tokens", s.truncatedTokens},
            {"dropped_duplicates", report.dropped},
            {"cost", costOf(s.chunkTokens + s.prefixTokens, recipe.embedder.price)},
            {"overlap_cost", costOf(s.overlapTokens, recipe.embedder.price)}};
}

Json cleaningJson(const DocumentReport& report) {
    Json rules = Json::object();
    for (const auto& [rule, figures] : report.cleaning.rules)
        rules[std::string(describe(rule).name)] = {{"edits", figures.edits}, {"tokens_saved", figures.tokensSaved}};
    return {{"tokens_before", report.cleaning.tokensBefore},
            {"tokens_after", report.cleaning.tokensAfter},
            {"rules", rules},
            {"masked", report.masked}};
}

Json findingsJson(const DocumentReport& report, const Recipe& recipe) {
    Json findings = Json::object();
    for (const auto& [finding, count] : report.statistics.findings) {
        Json& entry = findings[std::string(describe(finding).name)] = {
            {"count", count},
            {"remarks", report.statistics.remarks.contains(finding) ? report.statistics.remarks.at(finding) : 0},
            {"advice", adviceFor(finding, recipe)}};
        if (report.findings.contains(finding))
            entry["chunks"] = report.findings.at(finding);
    }
    return findings;
}

Json duplicatesJson(const DocumentReport& report) {
    Json all = Json::array();
    for (const Repeat& repeat : report.repeats)
        all.push_back({{"chunk", repeat.chunk},
                       {"twin", repeat.twin.index},
                       {"exact", repeat.twin.exact},
                       {"similarity", repeat.twin.similarity},
                       {"numbers_differ", repeat.twin.numbersDiffer},
                       {"dropped", repeat.dropped},
                       {"only_here", repeat.words.onlyFirst},
                       {"only_in_twin", repeat.words.onlySecond}});
    return all;
}

Json problemList(const std::vector<Problem>& problems) {
    Json all = Json::array();
    for (const Problem& problem : problems) {
        Json remedy = Json::object();
        for (const auto& [option, value] : problem.remedy)
            remedy[option] = value;
        all.push_back({{"name", nameOf(problem.kind)},
                       {"summary", problem.summary},
                       {"affects", problem.affects},
                       {"detail", problem.detail},
                       {"lost", problem.lost},
                       {"pages", problem.pages},
                       {"remedy", remedy}});
    }
    return all;
}

Json budgetJson(const Budget& b) {
    return {{"window", b.window},
            {"system_tokens", b.system},
            {"output_tokens", b.output},
            {"available", b.available},
            {"document_tokens", b.documentTokens},
            {"document_fits", b.documentFits},
            {"chunks_needed", b.chunksNeeded},
            {"chunks_at_once", b.chunksAtOnce},
            {"top_k", b.topK},
            {"top_k_tokens", b.topKTokens},
            {"top_k_fit", b.topKFit},
            {"tokenizer", b.tokenizer},
            {"approximate", b.approximate}};
}

Json figuresJson(const DocumentReport& report, const Recipe& recipe) {
    return {{"statistics", statisticsJson(report, recipe)},
            {"cleaning", cleaningJson(report)},
            {"findings", findingsJson(report, recipe)}};
}

} // namespace

std::string problemsJson(const std::vector<Problem>& problems) {
    return problemList(problems).dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string reportJson(const std::vector<DocumentReport>& documents, const Recipe& recipe) {
    Json entries = Json::array();
    for (const DocumentReport& report : documents) {
        Json entry{{"doc_id", report.name},
                   {"status", nameOf(report.status)},
                   {"reason", report.reason.empty() ? Json() : Json(report.reason)},
                   {"warnings", report.warnings},
                   {"problems", problemList(report.problems)}};
        if (report.status == Status::Ready) {
            entry.update({{"format", report.format}, {"language", report.language}, {"pages", report.pages}});
            entry.update(figuresJson(report, recipe));
            entry["duplicates"] = duplicatesJson(report);
            entry["budget"] = budgetJson(report.budget);
        }
        entries.push_back(entry);
    }
    const Json all{{"recipe", Json::parse(publicRecipeJson(recipe))},
                   {"documents", entries},
                   {"total", figuresJson(totalOf(documents), recipe)}};
    return all.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

} // namespace chunkscope
