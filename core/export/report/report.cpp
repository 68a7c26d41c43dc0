#include "core/export/report/report.h"

#include <algorithm>
#include <array>

namespace chunkscope {

std::string_view nameOf(Status status) {
    constexpr std::array<std::string_view, 4> names{"ready", "empty", "failed", "unsupported"};
    static_assert(names.size() == static_cast<std::size_t>(Status::Unsupported) + 1);
    return names.at(static_cast<std::size_t>(status));
}

DocumentReport reportOn(Pipeline& pipeline, const Recipe& recipe, std::string name, const Work& work) {
    return reportOnResult(pipeline, pipeline.inspect(recipe, work), std::move(name), work);
}

DocumentReport reportOnResult(Pipeline& pipeline, const Result& given, std::string name, const Work& work) {
    const Result result = inspected(given, work);
    DocumentReport report{std::move(name)};
    if (const auto reason = result.emptyReason()) {
        report.status = Status::Empty;
        report.reason = *reason;
    }
    report.format = result.document().format;
    report.language = result.cleaned->language;
    report.pages = result.document().pageStarts.size();
    report.warnings = result.document().warnings;
    report.statistics = result.analysis->statistics;
    report.overlapChunks = result.inspection->overlapChunks;
    report.dropped = result.inspection->dropped;
    for (std::size_t i = 0; i < result.chunks().size(); ++i) {
        for (const Finding finding : result.analysis->chunks[i].findings.list())
            report.findings[finding].push_back(i);
        if (auto repeat = repeatOf(result, i))
            report.repeats.push_back(std::move(*repeat));
    }
    report.cleaning = *pipeline.cleaningFigures(result.recipe, work);
    report.masked = result.cleaned->masked;
    report.budget = result.budget;
    report.problems = result.inspection->problems;
    report.sketch = sketchOf(result.text(), work);
    return report;
}

void addNearCopies(std::vector<DocumentReport>& documents) {
    NearCopyFinder finder;
    for (DocumentReport& document : documents)
        if (const auto copy = finder.add(document.name, document.sketch))
            document.problems.insert(
                std::ranges::upper_bound(document.problems, copy->lost, std::greater(), &Problem::lost), *copy);
}

DocumentReport reportOn(const Error& error, std::string name) {
    return {std::move(name), error.code() == ErrorCode::Unsupported ? Status::Unsupported : Status::Failed,
            error.cause() + " " + error.remedy()};
}

DocumentReport totalOf(const std::vector<DocumentReport>& documents) {
    DocumentReport total;
    for (const DocumentReport& document : documents) {
        if (document.status != Status::Ready)
            continue;
        total.statistics += document.statistics;
        total.overlapChunks += document.overlapChunks;
        total.dropped += document.dropped;
        total.cleaning.tokensBefore += document.cleaning.tokensBefore;
        total.cleaning.tokensAfter += document.cleaning.tokensAfter;
        for (const auto& [rule, figures] : document.cleaning.rules) {
            total.cleaning.rules[rule].edits += figures.edits;
            total.cleaning.rules[rule].tokensSaved += figures.tokensSaved;
        }
        for (const auto& [kind, count] : document.masked)
            total.masked[kind] += count;
    }
    return total;
}

} // namespace chunkscope
