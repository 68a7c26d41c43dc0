#include "core/analyze/analysis.h"

#include "core/analyze/findings/finding_rule.h"
#include "core/base/utf8.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

/// Only a chunk's two ends are read, so waiting for memory is most of the work. Looking up this many chunks in one
/// short loop lets the processor wait for several at once.
constexpr std::size_t chunksTogether = 64;

class Analyzer {
public:
    Analyzer(const MeasuredText& measured, const ChunkSet& set, const Recipe& recipe)
        : measured_(measured), tokens_(measured.tokens), set_(set), recipe_(recipe) {}

    ChunkFacts analyze(std::size_t index, std::size_t words, std::size_t sentenceAtEnd, Statistics& totals) const {
        const Chunk& chunk = set_.chunks[index];
        const bool inTokens = recipe_.chunk.unit == Unit::Tokens;
        const std::string& context = set_.contextOf(chunk);
        ChunkFacts facts{inTokens ? chunk.size : static_cast<std::uint32_t>(tokensUpTo(chunk, chunk.span.end))};
        const std::size_t prefix = measured_.prefixLength(Unit::Tokens, context, chunk.span);
        ChunkInView view{measured_,
                         set_,
                         recipe_,
                         chunk,
                         index > 0 ? &set_.chunks[index - 1] : nullptr,
                         facts.tokens + prefix,
                         words,
                         measured_.outline.boundaryAt(chunk.span.end, sentenceAtEnd),
                         sentenceAtEnd};
        view.parted = partedBy(view);
        addFindings(view, facts, totals);
        if (facts.findings.has(Finding::Truncated)) {
            const std::size_t limit = recipe_.embedder.inputLimit;
            facts.truncated = tailPast(limit - std::min(limit, prefix), chunk);
            totals.truncatedTokens += view.modelTokens - limit;
        }

        totals.chunkTokens += facts.tokens;
        totals.chunkWords += view.words;
        totals.prefixTokens += prefix;
        if (!context.empty())
            totals.contextTokens += tokens_.lengthAddedBy(context, chunk.span);
        if (chunk.shared > 0 && index > 0)
            totals.overlapTokens +=
                inTokens ? chunk.shared
                         : tokens_.length({chunk.span.start, std::min(chunk.span.end, view.previous->span.end)});
        return facts;
    }

private:
    void addFindings(const ChunkInView& view, ChunkFacts& facts, Statistics& totals) const {
        for (const FindingRule& rule : rules_) {
            if (rule.holds == nullptr || !rule.holds(view))
                continue;
            const auto finding = static_cast<Finding>(&rule - rules_.data());
            facts.findings.add(finding);
            ++totals.findings[finding];
            if (rule.unavoidable != nullptr && rule.unavoidable(view)) {
                facts.remarks.add(finding);
                ++totals.remarks[finding];
            }
        }
    }

    std::size_t tokensUpTo(const Chunk& chunk, std::size_t end) const {
        return tokens_.lengthAfter(set_.contextOf(chunk), {chunk.span.start, end}) + tokens_.overhead();
    }

    /// The end of a chunk's text that lies past so many tokens.
    Span tailPast(std::size_t limit, const Chunk& chunk) const {
        const std::string_view text = measured_.document.text;
        const std::size_t first = tokens_.position(chunk.span.start);
        // One more than the positions promise, since a chunk's first token may start in the space before it.
        for (std::size_t kept = limit + 1 - std::min(limit, tokensUpTo(chunk, chunk.span.start));; --kept) {
            const std::size_t end = std::clamp(tokens_.offsetAt(first + kept), chunk.span.start, chunk.span.end);
            if (tokensUpTo(chunk, end) <= limit || kept == 0)
                return trimmed(text, {std::max(chunk.span.start, cutAtOrBefore(text, end)), chunk.span.end});
        }
    }

    const MeasuredText& measured_;
    const Ruler& tokens_;
    const ChunkSet& set_;
    const Recipe& recipe_;
    std::span<const FindingRule> rules_ = allFindingRules();
};

/// How many chunks there are of each size. Where many share a size, they are counted in an array first, which is
/// quicker.
std::map<std::size_t, std::size_t> countSizes(const std::vector<Chunk>& chunks) {
    std::map<std::size_t, std::size_t> sizes;
    std::vector<std::uint32_t> counts(chunks.size());
    for (const Chunk& chunk : chunks) {
        if (chunk.size < counts.size())
            ++counts[chunk.size];
        else
            ++sizes[chunk.size];
    }
    for (std::size_t size = counts.size(); size-- > 0;)
        if (counts[size] > 0)
            sizes.emplace_hint(sizes.begin(), size, counts[size]);
    return sizes;
}

} // namespace

Analysis analyzeChunks(const MeasuredText& text, const ChunkSet& set, const Recipe& recipe, const Work& work) {
    Analysis analysis;
    Statistics& totals = analysis.statistics;
    totals.documents = 1;
    totals.chunks = set.chunks.size();
    totals.sizes = countSizes(set.chunks);
    totals.parents = set.parents.size();
    totals.specialTokens = set.chunks.size() * text.tokens.overhead();
    totals.textTokens = text.tokens.length({0, text.document.text.size()});
    totals.textWords = text.words.length({0, text.document.text.size()});

    const Analyzer analyzer(text, set, recipe);
    analysis.chunks.reserve(set.chunks.size());
    std::array<std::size_t, chunksTogether> words{};
    std::array<std::size_t, chunksTogether> sentences{};
    for (std::size_t first = 0; first < set.chunks.size(); first += chunksTogether) {
        work.throwIfStopped();
        const std::size_t count = std::min(chunksTogether, set.chunks.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            __builtin_prefetch(text.document.text.data() + set.chunks[first + i].span.end - 1);
            words[i] = text.words.length(set.chunks[first + i].span);
        }
        for (std::size_t i = 0; i < count; ++i) {
            sentences[i] = text.outline.sentenceAt(set.chunks[first + i].span.end);
            __builtin_prefetch(text.outline.places().data() + sentences[i]);
        }
        for (std::size_t i = 0; i < count; ++i)
            analysis.chunks.push_back(analyzer.analyze(first + i, words[i], sentences[i], totals));
    }
    return analysis;
}

} // namespace chunkscope
