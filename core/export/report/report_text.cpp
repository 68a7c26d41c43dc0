#include "core/base/wording.h"
#include "core/export/report/report.h"
#include "core/recipe/options.h"
#include "core/text/language.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::size_t chunksNamed = 8;

std::string line(std::string_view label, std::string_view text) {
    return fmt::format("  {:<10} {}\n", label, text);
}

std::string statisticsLines(const DocumentReport& report, const Recipe& recipe) {
    const Statistics& s = report.statistics;
    std::string text = line("Text", fmt::format("{}, {}, {:.2f} tokens a word", counted(s.textWords, "word"),
                                                counted(s.textTokens, "token"), s.tokensPerWord()));
    text += line("Chunks", fmt::format("{} with {} and {}", grouped(s.chunks), counted(s.chunkTokens, "token"),
                                       counted(s.chunkWords, "word occurrence")));
    text += line("", fmt::format("{} of the document + {} of overlap + {} of context{}", grouped(s.documentTokens()),
                                 grouped(s.overlapTokens), grouped(s.contextTokens),
                                 s.specialTokens > 0 ? " + " + grouped(s.specialTokens) + " special" : ""));
    if (s.prefixTokens > 0)
        text += line("Prefix", "adds " + counted(s.prefixTokens, "token") + " to what is embedded");
    if (s.parents > 0)
        text += line("Parents", fmt::format("{} of up to {}", grouped(s.parents), grouped(recipe.chunk.parentSize)));
    text += line("Sizes", fmt::format("min {}, median {:.10g}, mean {:.1f}, max {} {}", s.minSize(), s.medianSize(),
                                      s.meanSize(), s.maxSize(), describe(recipe.chunk.unit).name));
    text += line("Overlap", fmt::format("adds {} and {}", counted(report.overlapChunks, "chunk"),
                                        counted(s.overlapTokens, "token")));
    if (recipe.embedder.inputLimit > 0)
        text += line("Embedder",
                     fmt::format("reads {} of a chunk; cuts off {} in {}", counted(recipe.embedder.inputLimit, "token"),
                                 counted(s.truncatedTokens, "token"), counted(s.count(Finding::Truncated), "chunk")));
    if (const double price = recipe.embedder.price; price > 0)
        text += line("Cost",
                     fmt::format("{:.6f}, of which overlap {:.6f}, at {} a million tokens",
                                 costOf(s.chunkTokens + s.prefixTokens, price), costOf(s.overlapTokens, price), price));
    if (recipe.dedupe.mode != Dedupe::Off)
        text += line("Dedupe", "leaves out " + counted(report.dropped, "chunk"));
    return text;
}

std::string cleaningLines(const DocumentReport& report) {
    std::string text =
        line("Cleaning", fmt::format("{} before, {} after", counted(report.cleaning.tokensBefore, "token"),
                                     grouped(report.cleaning.tokensAfter)));
    for (const auto& [rule, figures] : report.cleaning.rules)
        if (figures.edits > 0)
            text += line("", fmt::format("{}: {}, {} {}", describe(rule).name, counted(figures.edits, "edit"),
                                         counted(static_cast<std::size_t>(std::abs(figures.tokensSaved)), "token"),
                                         figures.tokensSaved < 0 ? "added" : "saved"));
    std::vector<std::string> kinds;
    kinds.reserve(report.masked.size());
    for (const auto& [kind, count] : report.masked)
        kinds.push_back(kind + " " + grouped(count));
    return text + (kinds.empty() ? "" : line("Masked", joined(kinds, ", ")));
}

std::string repeatLines(const DocumentReport& report, bool exact) {
    std::string text;
    std::size_t named = 0;
    for (const Repeat& repeat : report.repeats)
        if (repeat.twin.exact == exact && ++named <= chunksNamed)
            text += line("", fmt::format("  #{}: {}", repeat.chunk, describe(repeat)));
    return text;
}

std::string findingLines(const DocumentReport& report, const Recipe& recipe) {
    std::string text;
    for (const auto& [finding, count] : report.statistics.findings) {
        std::string where;
        if (const auto found = report.findings.find(finding); found != report.findings.end()) {
            where = ":";
            for (std::size_t i = 0; i < std::min(count, chunksNamed); ++i)
                where += fmt::format(" #{}", found->second[i]);
            where += count > chunksNamed ? " …" : "";
        }
        text += line(text.empty() ? "Findings" : "",
                     fmt::format("{} in {}{}", describe(finding).name, counted(count, "chunk"), where));
        text += line("", "  " + adviceFor(finding, recipe));
        if (const auto remarks = report.statistics.remarks.find(finding); remarks != report.statistics.remarks.end())
            text += line("", fmt::format("  No recipe of this size could avoid {}.",
                                         remarks->second == count ? "it" : grouped(remarks->second) + " of them"));
        if (finding == Finding::Duplicate || finding == Finding::NearDuplicate)
            text += repeatLines(report, finding == Finding::Duplicate);
    }
    return text.empty() ? line("Findings", "none") : text;
}

std::string budgetLines(const Budget& budget) {
    return line("Budget",
                fmt::format("{} window - {} system - {} output = {} left{}", grouped(budget.window),
                            grouped(budget.system), grouped(budget.output), counted(budget.available, "token"),
                            budget.approximate ? " (approximate: counted with " + budget.tokenizer + ")" : "")) +
           line("", summarize(budget));
}

std::string documentLines(const DocumentReport& report, const Recipe& recipe) {
    std::string text = fmt::format("{}: {}", report.name, nameOf(report.status));
    if (report.status == Status::Ready)
        text +=
            fmt::format(" ({}, {}{})\n", report.format, report.pages > 0 ? counted(report.pages, "page") + ", " : "",
                        languageName(report.language)) +
            statisticsLines(report, recipe) + cleaningLines(report) + budgetLines(report.budget) +
            findingLines(report, recipe);
    else
        text += "\n" + line("Reason", report.reason);
    for (const Problem& problem : report.problems) {
        text += line("Problem", fmt::format("{}: {} ({})", nameOf(problem.kind), problem.summary, problem.affects));
        text += line("", "  " + problem.detail);
        for (const auto& [option, value] : problem.remedy)
            text += line("", fmt::format("  Try --{} {}.", option, value));
    }
    for (const std::string& warning : report.warnings)
        text += line("Warning", warning);
    return text;
}

/// The documents that are not ready or have a problem, by how much of their text a search loses.
std::string worstFirstLines(const std::vector<DocumentReport>& documents) {
    std::vector<std::pair<double, std::string>> rows;
    for (const DocumentReport& report : documents) {
        if (report.status != Status::Ready)
            rows.emplace_back(1, fmt::format("  {}: {}\n", report.name, nameOf(report.status)));
        else if (!report.problems.empty())
            rows.emplace_back(
                report.problems[0].lost,
                fmt::format("  {}: {} ({})\n", report.name, report.problems[0].summary, report.problems[0].affects));
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.first; });
    std::string text = fmt::format("\n{} of {} {} a look\n", grouped(rows.size()),
                                   counted(documents.size(), "document"), rows.size() == 1 ? "needs" : "need");
    for (const auto& row : rows)
        text += row.second;
    return rows.empty() ? "" : text;
}

} // namespace

std::string reportText(const std::vector<DocumentReport>& documents, const Recipe& recipe) {
    const ChunkOptions& chunk = recipe.chunk;
    const std::string& tokenizer = recipe.embedder.tokenizer;
    std::string text = fmt::format(
        "Recipe: {}, {} {}, overlap {}, {}{}, cleaning {}\n", describe(chunk.strategy).name, grouped(chunk.size),
        describe(chunk.unit).name, grouped(chunk.overlap.of(chunk.size)), tokenizer,
        tokenizer.starts_with("estimate-") ? " (all token counts are estimates)" : "", recipe.clean.rules.toString());
    for (const DocumentReport& document : documents)
        text += "\n" + documentLines(document, recipe);
    if (const DocumentReport total = totalOf(documents); documents.size() > 1 && total.statistics.documents > 0)
        text += fmt::format("\nAll: {} of {} ready, {:.1f} chunks a document\n", grouped(total.statistics.documents),
                            counted(documents.size(), "document"),
                            static_cast<double>(total.statistics.chunks) /
                                static_cast<double>(total.statistics.documents)) +
                statisticsLines(total, recipe) + cleaningLines(total) + findingLines(total, recipe);
    return printable(documents.size() > 1 ? text + worstFirstLines(documents) : text);
}

} // namespace chunkscope
