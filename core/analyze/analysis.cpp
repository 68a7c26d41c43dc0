#include "core/analyze/analysis.h"

#include "core/base/utf8.h"
#include "core/chunk/strategies.h"
#include "core/text/boundaries/graphemes.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Spaced scripts stay far below this many bytes a word; eight Chinese characters reach it.
constexpr std::size_t unspacedBytesPerWord = 24;
constexpr std::size_t unspacedSamples = 8;
/// Only a chunk's two ends are read, so waiting for memory is most of the work unless they are asked for early.
constexpr std::size_t fetchAhead = 4;

bool isMostlyUnspaced(std::string_view text) {
    std::size_t found = 0;
    for (std::size_t i = 0; i < unspacedSamples; ++i)
        found += isUnspaced(decodeAt(text, codePointStart(text, i * text.size() / unspacedSamples)).point) ? 1 : 0;
    return found * 2 >= unspacedSamples;
}

class Analyzer {
public:
    Analyzer(const MeasuredText& measured, const ChunkSet& set, const Recipe& recipe)
        : measured_(measured), outline_(measured.outline), text_(measured.document.text), set_(set),
          options_(recipe.chunk), inputLimit_(recipe.embedder.inputLimit),
          rowsStandAlone_(recipe.clean.rules.has(Rule::TableRows)),
          countsWords_(options_.unit == Unit::Words ||
                       (options_.unit == Unit::Tokens && recipe.embedder.tokenizer == "estimate-words")) {}

    ChunkFacts analyze(std::size_t index, Statistics& totals) const {
        const Chunk& chunk = set_.chunks[index];
        const bool inTokens = options_.unit == Unit::Tokens;
        const std::size_t words = measured_.words.length(chunk.span);
        ChunkFacts facts{inTokens ? chunk.size : static_cast<std::uint32_t>(tokensUpTo(chunk, chunk.span.end))};

        if (chunk.size > options_.size)
            facts.findings.add(Finding::OverSize);
        if (chunk.size < options_.minSize.of(options_.size) && set_.chunks.size() > 1)
            facts.findings.add(Finding::Tiny);
        if (inputLimit_ > 0 && facts.tokens > inputLimit_) {
            facts.findings.add(Finding::Truncated);
            facts.truncated = truncatedTail(chunk);
            totals.truncatedTokens += facts.tokens - inputLimit_;
        }
        if (countsWords_ && chunk.span.size() >= unspacedBytesPerWord * std::max<std::size_t>(words, 1) &&
            isMostlyUnspaced(chunk.span.of(text_)))
            facts.findings.add(Finding::Unspaced);
        if (trimmed(text_, chunk.span) != chunk.span)
            facts.findings.add(Finding::Untrimmed);
        judgeEnd(chunk.span, facts.findings);
        if (index > 0)
            judgeStart(chunk, set_.chunks[index - 1].span, facts.findings);

        ++totals.sizes[chunk.size];
        totals.chunkTokens += facts.tokens;
        totals.chunkWords += words;
        if (chunk.shared > 0 && index > 0)
            totals.overlapTokens +=
                inTokens ? chunk.shared
                         : measured_.tokens.length(
                               {chunk.span.start, std::min(chunk.span.end, set_.chunks[index - 1].span.end)});
        if (!facts.findings.empty())
            for (const Finding finding : facts.findings.list())
                ++totals.findings[finding];
        return facts;
    }

private:
    std::size_t tokensUpTo(const Chunk& chunk, std::size_t end) const {
        return measured_.tokens.lengthAfter(set_.contextOf(chunk), {chunk.span.start, end}) +
               measured_.tokens.overhead();
    }

    Span truncatedTail(const Chunk& chunk) const {
        const Ruler& tokens = measured_.tokens;
        const std::size_t first = tokens.position(chunk.span.start);
        // One more than the positions promise, since a chunk's first token may start in the space before it.
        for (std::size_t kept = inputLimit_ + 1 - std::min(inputLimit_, tokensUpTo(chunk, chunk.span.start));; --kept) {
            const std::size_t end = std::clamp(tokens.offsetAt(first + kept), chunk.span.start, chunk.span.end);
            if (tokensUpTo(chunk, end) <= inputLimit_ || kept == 0)
                return trimmed(text_, {std::max(chunk.span.start, cutAtOrBefore(text_, end)), chunk.span.end});
        }
    }

    void judgeEnd(Span span, FindingSet& findings) const {
        const Boundary boundary = outline_.boundaryAt(span.end);
        if (boundary == Boundary::Document)
            return;
        const std::size_t next = outline_.sentenceAt(span.end);
        if (rowsStandAlone_ && boundary == Boundary::Row && outline_.places()[next].kind != BlockKind::Code)
            return;
        const bool inSentence = boundary >= Boundary::Clause;
        if (boundary == Boundary::Grapheme)
            findings.add(Finding::MidWord);
        if (outline_.places()[inSentence ? next : next - 1].kind == BlockKind::Heading)
            findings.add(Finding::EndsOnHeading);
        else if (const auto& place = outline_.places()[next]; place.isVerbatim() && boundary >= Boundary::Row)
            findings.add(place.kind == BlockKind::Code ? Finding::CodeCut : Finding::TableCut);
        else if (inSentence && boundary != Boundary::Grapheme)
            findings.add(Finding::MidSentence);
    }

    void judgeStart(const Chunk& chunk, Span before, FindingSet& findings) const {
        const std::size_t asked = options_.overlap.of(options_.size);
        if (chunk.span.start <= before.start || chunk.span.end <= before.end)
            findings.add(Finding::NoProgress);
        if (chunk.shared > asked)
            findings.add(Finding::OverlapExceeded);
        if (chunk.span.start < before.end) {
            if (outline_.boundaryAt(chunk.span.start) == Boundary::Grapheme)
                findings.add(Finding::MidWord);
        } else if (asked > 0 && !chunk.manual &&
                   !(followsStructure(options_.strategy) && outline_.barsOverlapAt(chunk.span.start))) {
            findings.add(Finding::OverlapMissing);
        }
    }

    const MeasuredText& measured_;
    const Outline& outline_;
    std::string_view text_;
    const ChunkSet& set_;
    const ChunkOptions& options_;
    std::size_t inputLimit_;
    bool rowsStandAlone_;
    bool countsWords_;
};

} // namespace

Analysis analyzeChunks(const MeasuredText& text, const ChunkSet& set, const Recipe& recipe, const Work& work) {
    Analysis analysis;
    Statistics& totals = analysis.statistics;
    totals.documents = 1;
    totals.chunks = set.chunks.size();
    totals.textTokens = text.tokens.length({0, text.document.text.size()});
    totals.textWords = text.words.length({0, text.document.text.size()});

    const Analyzer analyzer(text, set, recipe);
    analysis.chunks.reserve(set.chunks.size());
    for (std::size_t i = 0; i < set.chunks.size(); ++i) {
        work.throwIfStopped();
        if (i + fetchAhead < set.chunks.size()) {
            __builtin_prefetch(text.document.text.data() + set.chunks[i + fetchAhead].span.start);
            __builtin_prefetch(text.document.text.data() + set.chunks[i + fetchAhead].span.end - 1);
        }
        analysis.chunks.push_back(analyzer.analyze(i, totals));
    }
    return analysis;
}

} // namespace chunkscope
