#include "core/pipeline/result.h"

#include "core/base/utf8.h"
#include "core/chunk/strategy.h"
#include "core/text/garble/garble.h"

#include <algorithm>

namespace chunkscope {

bool Result::isDropped(std::size_t chunk) const {
    return inspection && inspection->twins[chunk] && inspection->twins[chunk]->droppedBy(recipe.dedupe.mode);
}

std::optional<std::string> Result::emptyReason() const {
    if (!trimmed(text()).empty())
        return std::nullopt;
    if (!trimmed(extracted->text).empty()) {
        std::map<Rule, std::size_t> removed;
        for (const auto& edit : cleaned->edits)
            removed[edit.rule] += edit.source.size();
        const auto most = std::max_element(removed.begin(), removed.end(),
                                           [](const auto& a, const auto& b) { return a.second < b.second; });
        if (most->first == Rule::Corrections)
            return "Your corrections removed all of the text.";
        return "Cleaning removed all of the text, most of it by the rule \"" + std::string(describe(most->first).name) +
               "\". Turn that rule off to keep it.";
    }
    const bool mayBeScan = extracted->format == "pdf" || extracted->format == "image";
    if (mayBeScan && recipe.read.ocr == Ocr::Off)
        return "The document has no text layer: it is probably a scan, and OCR is off. Turn it on with --ocr auto.";
    if (mayBeScan)
        return "The pages are blank, or no text was recognised in them. Check --ocr-language.";
    return "The document is blank.";
}

Result inspected(Result result, const Work& work) {
    if (result.inspection)
        return result;
    const auto inspection = std::make_shared<Inspection>();
    const auto analysis = std::make_shared<Analysis>(*result.analysis);
    // This comes first, so that its memory is free again for the search for duplicates.
    if (ChunkOptions bare = result.recipe.chunk; bare.overlap.of(bare.size) > 0) {
        bare.overlap = {};
        const auto shifts = result.shifts ? std::span<const float>(*result.shifts) : std::span<const float>();
        const std::size_t without = chunkText(*result.measured, bare, work, shifts).chunks.size();
        inspection->overlapChunks = result.chunks().size() - std::min(without, result.chunks().size());
    }

    DuplicateFinder finder(result.recipe.dedupe.threshold, DuplicateFinder::Texts::Borrowed);
    const auto addFinding = [&](std::size_t chunk, Finding finding) {
        analysis->chunks[chunk].findings.add(finding);
        ++analysis->statistics.findings[finding];
    };
    for (std::size_t i = 0; i < result.chunks().size(); ++i) {
        work.throwIfStopped();
        if (judgeGarble(result.document(), result.chunks()[i].span))
            addFinding(i, Finding::Garbled);
        const std::optional<Twin>& twin =
            inspection->twins.emplace_back(finder.add(result.chunks()[i].span.of(result.text())));
        if (!twin)
            continue;
        addFinding(i, twin->exact ? Finding::Duplicate : Finding::NearDuplicate);
        inspection->dropped += twin->droppedBy(result.recipe.dedupe.mode) ? 1 : 0;
    }

    inspection->problems =
        problemsOf(*result.extracted, *result.cleaned, result.measured->outline, result.recipe, work);
    result.analysis = analysis;
    result.inspection = inspection;
    return result;
}

} // namespace chunkscope
