#include "core/analyze/explanation.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/chunk/contexts.h"
#include "core/chunk/strategy.h"
#include "core/text/boundaries/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

/// The next clause or word is looked for this many bytes ahead.
constexpr std::size_t lookAhead = 4096;

class Explainer {
public:
    Explainer(const MeasuredText& measured, const ChunkSet& set, std::size_t index, const Recipe& recipe)
        : measured_(measured), text_(measured.document.text), outline_(measured.outline), options_(recipe.chunk),
          ruler_(measured.ruler(options_.unit)), strategy_(descriptorOf(options_.strategy)),
          inputLimit_(recipe.embedder.inputLimit), chunk_(set.chunks.at(index)), context_(set.contextOf(chunk_)),
          index_(index), before_(index > 0 ? set.chunks[index - 1].span : Span()),
          opensParent_(index > 0 && set.chunks[index - 1].parent != chunk_.parent),
          closesParent_(index + 1 < set.chunks.size() && set.chunks[index + 1].parent != chunk_.parent) {}

    Explanation explain() const {
        Explanation result;
        result.startsAt = outline_.boundaryAt(chunk_.span.start);
        result.endsAt = outline_.boundaryAt(chunk_.span.end);
        result.contextSize = chunk_.size - std::min<std::size_t>(chunk_.size, sizeOf(chunk_.span, {}));
        result.overlapAsked = options_.overlap.of(options_.size);
        result.overlapGot = chunk_.shared;
        result.whyStart = whyStart();
        result.whyEnd = whyEnd(result.endsAt);
        if (result.endsAt >= Boundary::Row && strategy_.packs != Packs::Nothing && !chunk_.manual)
            addRemedy(result);
        if (result.overlapGot != result.overlapAsked)
            result.whyOverlap = whyOverlap(result);
        return result;
    }

private:
    using Packs = StrategyDescriptor::Packs;

    struct Part {
        std::string_view name;
        Span span;
    };

    std::string amount(std::size_t count) const {
        constexpr std::array nouns{"token", "word", "character", "sentence"};
        static_assert(nouns.size() == static_cast<std::size_t>(Unit::Sentences) + 1);
        return counted(count, nouns.at(static_cast<std::size_t>(options_.unit)));
    }

    std::size_t prefixLength() const { return measured_.prefixLength(options_.unit, context_, chunk_.span); }

    std::size_t sizeOf(Span span, std::string_view context) const {
        return ruler_.lengthAfter(context, span) + ruler_.overhead();
    }

    Part blockAround(std::size_t sentence) const {
        const Outline::Place& place = outline_.places()[sentence];
        const std::string_view name = place.kind == BlockKind::Code       ? "code block"
                                      : place.isVerbatim()                ? "table"
                                      : place.kind == BlockKind::Heading  ? "heading"
                                      : place.kind == BlockKind::ListItem ? "list item"
                                                                          : "paragraph";
        return {name, outline_.spanOf(outline_.blockAround(sentence))};
    }

    Part sentence(std::size_t index) const {
        const Outline::Place& place = outline_.places()[index];
        return {place.kind == BlockKind::Code ? "line"
                : place.isVerbatim()          ? "row"
                                              : "sentence",
                outline_.sentences()[index]};
    }

    /// The smallest part after the chunk that the strategy would have taken whole.
    Part nextPart(Boundary boundary) const {
        const std::size_t index = outline_.sentenceAt(chunk_.span.end);
        if (const auto units = outline_.unitsFrom(index);
            boundary < Boundary::Clause && strategy_.followsStructure && !units.empty())
            return {boundary == Boundary::Definition ? "definition or record" : "statement",
                    outline_.spanOf(units.front().lines)};
        if (boundary <= Boundary::ListItem && strategy_.packs == Packs::Paragraphs)
            return blockAround(index);
        if (boundary < Boundary::Clause)
            return sentence(index);
        Span rest = trimmed(text_, {chunk_.span.end, outline_.sentences()[index].end});
        rest.end = codePointStart(text_, std::min(rest.end, rest.start + lookAhead));
        if (boundary == Boundary::Clause)
            return {"clause", clausesOf(text_, rest).front()};
        return {boundary == Boundary::Word ? "word" : "part of the word",
                dictionaryWords(text_, spacedWords(text_, rest).front()).front()};
    }

    std::string whyStart() const {
        if (index_ == 0)
            return "It opens the document.";
        if (opensParent_)
            return "It opens a parent.";
        if (chunk_.span.start < before_.end)
            return fmt::format("It starts early, to repeat the last {} of #{}.", amount(chunk_.shared), index_ - 1);
        if (strategy_.followsStructure && outline_.boundaryAt(chunk_.span.start) == Boundary::Heading)
            return "A heading starts a chunk.";
        return fmt::format("It starts where #{} ends.", index_ - 1);
    }

    std::string whyEnd(Boundary boundary) const {
        if (boundary == Boundary::Document)
            return "The document ends here.";
        if (chunk_.manual)
            return "One of its ends was set by hand.";
        if (chunk_.size > options_.size)
            return std::string(strategy_.reasons.overSize.empty()
                                   ? "This one character is larger than the size, and stays whole."
                                   : strategy_.reasons.overSize);
        if (closesParent_)
            return "Its parent ends here.";
        if (!strategy_.reasons.end.empty())
            return std::string(strategy_.reasons.end);
        if (boundary == Boundary::Heading && strategy_.followsStructure)
            return "Its section ends here.";

        const Part next = nextPart(boundary);
        const std::size_t with = sizeOf({chunk_.span.start, next.span.end}, context_) + prefixLength();
        if (with > options_.size)
            return fmt::format("The next {} did not fit: with it, the chunk would have {}{}.", next.name, amount(with),
                               prefixLength() > 0 ? ", its prefix included" : "");
        if (!strategy_.reasons.endsEarly.empty())
            return fmt::format("The next {} would fit, but {}.", next.name, strategy_.reasons.endsEarly);
        return "The rest of the next paragraph or word did not fit.";
    }

    /// The size that holds a part together with its context and the headings that lead up to it.
    std::size_t sizeFor(Span part) const {
        ChunkOptions larger = options_;
        // A larger size admits more context, which may need a larger size again.
        for (;;) {
            Contexts contexts(text_, outline_, ruler_, larger);
            const std::size_t first = outline_.sentenceAt(part.start);
            const std::size_t lead = strategy_.followsStructure ? contexts.leadOf(first) : first;
            const std::size_t needed =
                sizeOf({outline_.sentences()[lead].start, part.end}, contexts.at(lead).text) + prefixLength();
            if (needed <= larger.size)
                return larger.size;
            larger.size = needed;
        }
    }

    void addRemedy(Explanation& result) const {
        const std::size_t index = outline_.sentenceAt(chunk_.span.end);
        const bool inSentence = result.endsAt >= Boundary::Clause;
        if (!inSentence && strategy_.packs == Packs::Sentences)
            return;
        const bool wholeBlock = !inSentence || (strategy_.followsStructure && outline_.places()[index].isVerbatim());
        const Part cut = !wholeBlock                        ? sentence(index)
                         : !outline_.places()[index].parsed ? blockAround(index)
                         : inSentence                       ? sentence(index)
                                      : Part{"code around it", outline_.spanOf(outline_.wholeAround(index))};
        if (const std::size_t size = sizeFor(cut.span); size <= options_.size) {
            if (!strategy_.reasons.cutsWhatFits.empty() && !inSentence && !closesParent_)
                result.whyEnd +=
                    fmt::format(" The {} fits by itself, and is cut {}.", cut.name, strategy_.reasons.cutsWhatFits);
        } else if (inputLimit_ > 0 &&
                   (options_.unit == Unit::Tokens ? size : measured_.tokens.length(cut.span)) > inputLimit_) {
            result.whyEnd +=
                fmt::format(" The {} is longer than the {} that the embedding model reads, so it has to be cut.",
                            cut.name, counted(inputLimit_, "token"));
        } else if (options_.parentSize == 0 || size < options_.parentSize) {
            result.sizeToKeepWhole = size;
            result.whyEnd += fmt::format(" A size of {} holds the {} whole.", grouped(size), cut.name);
        }
    }

    std::string whyOverlap(const Explanation& result) const {
        if (index_ == 0)
            return "The first chunk has nothing to repeat.";
        if (chunk_.manual)
            return "One of its ends was set by hand.";
        if (opensParent_)
            return "Overlap does not cross from one parent into the next.";
        if (const std::string_view own =
                result.overlapGot > result.overlapAsked ? strategy_.reasons.moreOverlap : strategy_.reasons.lessOverlap;
            !own.empty())
            return std::string(own);
        if (strategy_.followsStructure && outline_.barsOverlapAt(chunk_.span.start))
            return "Overlap does not cross a heading, or enter a table or code.";

        const bool inSentences = result.overlapGot > 0 && result.startsAt < Boundary::Clause;
        const std::size_t end = trimmed(text_, {before_.start, std::min(chunk_.span.start, before_.end)}).end;
        const Span last = outline_.sentences()[outline_.sentenceAt(end - 1)];
        const Span tail{codePointStart(text_, std::max(last.start, end - std::min(end, lookAhead))), end};
        const std::size_t earlier =
            inSentences ? last.start : dictionaryWords(text_, spacedWords(text_, tail).back()).back().start;
        if (earlier <= before_.start)
            return fmt::format("Any more would repeat all of #{}.", index_ - 1);
        if (ruler_.length({earlier, before_.end}) <= result.overlapAsked)
            return "It shrank, so that the chunk's own text fits whole.";
        if (inSentences)
            return "Only whole sentences are repeated, and one more would be over the overlap.";
        return result.overlapGot == 0
                   ? "Not even the last word fits into the overlap."
                   : "No whole sentence fits, so whole words are repeated; one more would be over the overlap.";
    }

    const MeasuredText& measured_;
    std::string_view text_;
    const Outline& outline_;
    const ChunkOptions& options_;
    const Ruler& ruler_;
    const StrategyDescriptor& strategy_;
    std::size_t inputLimit_;
    const Chunk& chunk_;
    std::string_view context_;
    std::size_t index_;
    Span before_;
    bool opensParent_;
    bool closesParent_;
};

} // namespace

Explanation explainChunk(const MeasuredText& text, const ChunkSet& set, std::size_t index, const Recipe& recipe) {
    return Explainer(text, set, index, recipe).explain();
}

} // namespace chunkscope
