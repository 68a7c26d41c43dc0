#include "core/pipeline/cleaning_figures.h"

#include <algorithm>
#include <utility>

namespace chunkscope {

namespace {

std::ptrdiff_t saved(std::size_t before, std::size_t after) {
    return static_cast<std::ptrdiff_t>(before) - static_cast<std::ptrdiff_t>(after);
}

/// From `start`, where a block or the text starts, to the first block that starts `bytes` further on, tables whole.
Document sliceOf(const Document& document, std::size_t start, std::size_t bytes) {
    const auto blockFrom = [&](std::size_t offset) {
        return std::partition_point(document.blocks.begin(), document.blocks.end(),
                                    [&](const Block& block) { return block.span.start < offset; });
    };
    const auto last = std::find_if(blockFrom(start + bytes), document.blocks.end(),
                                   [](const Block& block) { return block.kind != BlockKind::Row; });
    const std::size_t end = last == document.blocks.end() ? document.text.size() : last->span.start;
    Document slice{.text = document.text.substr(start, end - start),
                   .blocks = {blockFrom(start), last},
                   .format = document.format};
    for (Block& block : slice.blocks)
        block.span = {block.span.start - start, block.span.end - start};
    for (const Span struck : document.inlineFurniture)
        if (start <= struck.start && struck.end <= end)
            slice.inlineFurniture.push_back({struck.start - start, struck.end - start});
    if (!document.pageStarts.empty())
        slice.pageStarts.push_back(0);
    for (const std::size_t page : document.pageStarts)
        if (start < page && page < end)
            slice.pageStarts.push_back(page - start);
    return slice;
}

void addSavings(const Document& document, const Result& result, CleaningFigures& figures, const Work& work) {
    std::size_t tokens = result.tokenizer->count(document.text);
    cleanDocument(
        document, result.recipe.clean, work,
        [&](Rule rule, std::string_view text) {
            const std::size_t before = std::exchange(tokens, result.tokenizer->count(text));
            if (figures.rules[rule].edits > 0)
                figures.rules[rule].tokensSaved += saved(before, tokens);
        },
        result.cleaned->found.nameFinder,
        &document == result.extracted.get() ? result.cleaned->corrections : std::vector<TextCorrection>());
}

} // namespace

CleaningFigures countCleaning(const Result& result, const Work& work, std::size_t sliceBytes) {
    const CleanOptions& options = result.recipe.clean;
    const Document& extracted = *result.extracted;
    const EditList& edits = result.cleaned->edits;
    CleaningFigures figures;
    for (const RuleInfo& info : allRules())
        if (info.rule == Rule::Replace ? !options.replacements.empty()
                                       : options.rules.has(info.rule) || edits.countOf(info.rule) > 0)
            figures.rules[info.rule].edits = edits.countOf(info.rule);
    figures.tokensBefore = figures.tokensAfter = result.measured->tokens.length({0, result.text().size()});
    if (edits.empty())
        return figures;
    figures.tokensBefore = result.tokenizer->count(extracted.text);

    auto& busiest = std::max_element(figures.rules.begin(), figures.rules.end(), [](const auto& a, const auto& b) {
                        return a.second.edits < b.second.edits;
                    })->second;
    const bool severalRules = busiest.edits < edits.size();
    if (severalRules && extracted.text.size() <= sliceBytes) {
        addSavings(extracted, result, figures, work);
    } else if (severalRules) {
        for (std::size_t start = 0; start < extracted.text.size();) {
            const Document slice = sliceOf(extracted, start, sliceBytes);
            addSavings(slice, result, figures, work);
            start += slice.text.size();
        }
    }
    // What is not accounted for is all that a lone rule saved, or what the edges of slices changed.
    std::ptrdiff_t rest = saved(figures.tokensBefore, figures.tokensAfter);
    for (const auto& [rule, ofRule] : figures.rules)
        rest -= ofRule.tokensSaved;
    busiest.tokensSaved += rest;
    return figures;
}

} // namespace chunkscope
