#include "tests/support/laws.h"

#include "core/base/utf8.h"
#include "core/chunk/strategy.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>

namespace chunkscope::test {

namespace {

/// Counts from the text alone, without the index that the strategies use.
std::size_t recount(const Result& result, std::string_view context, Span span) {
    const std::string text = std::string(context).append(span.of(result.text()));
    switch (result.recipe.chunk.unit) {
    case Unit::Tokens:
        return result.tokenizer->count(text);
    case Unit::Words:
        return countWords(text);
    case Unit::Chars:
        return countCodePoints(text);
    case Unit::Sentences:
        break;
    }
    return (context.empty() ? 0 : result.measured->sentences.lengthAfter(context, {})) +
           std::ranges::count_if(result.measured->outline.sentences(),
                                 [&](Span sentence) { return sentence.start < span.end && span.start < sentence.end; });
}

std::string brokenLawOf(const std::vector<Chunk>& chunks, const ChunkOptions& options, const std::string& prefix,
                        const Result& result) {
    const std::string_view text = result.text();
    Span last;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        const Chunk& chunk = chunks[i];
        const Span span = chunk.span;
        const std::string place = " at chunk " + std::to_string(i);
        if (span.empty() || trimmed(text, span) != span)
            return "white space at an end" + place;
        if (chunk.size != recount(result, result.set->contextOf(chunk), span))
            return "a wrong size" + place;
        const bool oneGrapheme = cutAtOrAfter(text, span.start + 1) >= span.end;
        const bool isParent = &chunks == &result.set->parents;
        const std::size_t withPrefix =
            prefix.empty() ? chunk.size : recount(result, prefix + result.set->contextOf(chunk), span);
        if (withPrefix > options.size &&
            !(oneGrapheme && (isParent || result.analysis->chunks[i].findings.has(Finding::OverSize))))
            return "over the size" + place;
        if (span.start > last.end && !trimmed(text, {last.end, span.start}).empty())
            return "lost text" + place;
        if (i > 0 && (span.start <= last.start || span.end <= last.end))
            return "no progress" + place;
        if (!canCutAt(text, span.start) || !canCutAt(text, span.end))
            return "a cut in a grapheme" + place;
        if (chunk.shared != (span.start < last.end ? recount(result, {}, {span.start, last.end}) : 0))
            return "a wrong amount shared" + place;
        if (chunk.shared > options.overlap.of(options.size))
            return "too much overlap" + place;
        last = span;
    }
    return trimmed(text, {last.end, text.size()}).empty() ? "" : "lost text at the end";
}

} // namespace

std::string brokenLaw(const Result& result) {
    const ChunkSet& set = *result.set;
    if (result.recipe.chunk.parentSize > 0) {
        if (const std::string broken = brokenLawOf(set.parents, parentOptions(result.recipe.chunk), "", result);
            !broken.empty())
            return broken + " of the parents";
        if (!std::ranges::all_of(
                set.chunks, [&](const Chunk& chunk) { return set.parents.at(chunk.parent).span.contains(chunk.span); }))
            return "a chunk outside its parent";
    }
    return brokenLawOf(set.chunks, result.recipe.chunk, result.recipe.embedder.passagePrefix, result);
}

} // namespace chunkscope::test
