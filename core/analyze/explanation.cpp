#include "core/analyze/explanation.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/chunk/contexts.h"
#include "core/chunk/strategies.h"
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
    Explainer(const MeasuredText& measured, const ChunkSet& set, std::size_t index, const ChunkOptions& options)
        : text_(measured.document.text), outline_(measured.outline), ruler_(measured.ruler(options.unit)),
          options_(options), chunk_(set.chunks.at(index)), context_(set.contextOf(chunk_)), index_(index),
          before_(index > 0 ? set.chunks[index - 1].span : Span()),
          packs_(options.strategy != Strategy::Window && options.strategy != Strategy::Recursive) {}

    Explanation explain() const {
        Explanation result;
        result.startsAt = outline_.boundaryAt(chunk_.span.start);
        result.endsAt = outline_.boundaryAt(chunk_.span.end);
        result.contextSize = chunk_.size - std::min<std::size_t>(chunk_.size, sizeOf(chunk_.span, {}));
        result.overlapAsked = options_.overlap.of(options_.size);
        result.overlapGot = chunk_.shared;
        result.whyStart = whyStart();
        result.whyEnd = whyEnd(result.endsAt);
        if (result.endsAt >= Boundary::Row && packs_ && !chunk_.manual)
            addRemedy(result);
        if (result.overlapGot != result.overlapAsked)
            result.whyOverlap = whyOverlap(result);
        return result;
    }

private:
    struct Part {
        std::string_view name;
        Span span;
    };

    std::string amount(std::size_t count) const {
        constexpr std::array<std::string_view, 4> nouns{"token", "word", "character", "sentence"};
        return counted(count, nouns.at(static_cast<std::size_t>(options_.unit)));
    }

    std::size_t sizeOf(Span span, std::string_view context) const {
        return ruler_.lengthAfter(context, span) + ruler_.overhead();
    }

    Span spanOf(Span sentences) const {
        return {outline_.sentences()[sentences.start].start, outline_.sentences()[sentences.end - 1].end};
    }

    Part blockAround(std::size_t sentence) const {
        const Outline::Place& place = outline_.places()[sentence];
        const std::string_view name = place.kind == BlockKind::Code       ? "code block"
                                      : place.isVerbatim()                ? "table"
                                      : place.kind == BlockKind::Heading  ? "heading"
                                      : place.kind == BlockKind::ListItem ? "list item"
                                                                          : "paragraph";
        return {name, spanOf(outline_.blockAround(sentence))};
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
        if (boundary <= Boundary::ListItem && options_.strategy != Strategy::Sentence)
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
        if (chunk_.span.start < before_.end)
            return fmt::format("It starts early, to repeat the last {} of #{}.", amount(chunk_.shared), index_ - 1);
        if (followsStructure(options_.strategy) && outline_.boundaryAt(chunk_.span.start) == Boundary::Heading)
            return "A heading starts a chunk.";
        return fmt::format("It starts where #{} ends.", index_ - 1);
    }

    std::string whyEnd(Boundary boundary) const {
        if (boundary == Boundary::Document)
            return "The document ends here.";
        if (chunk_.manual)
            return "One of its ends was set by hand.";
        if (chunk_.size > options_.size)
            return options_.strategy == Strategy::Recursive
                       ? "Recursive never measures a whole chunk, and passes on a piece that it cannot divide."
                       : "This one character is larger than the size, and stays whole.";
        if (options_.strategy == Strategy::Window)
            return fmt::format("A window ends after {}, wherever that falls.", amount(options_.size));
        if (options_.strategy == Strategy::Recursive)
            return "The next piece between separators would have taken the sum of the pieces over the size.";
        if (boundary == Boundary::Heading && followsStructure(options_.strategy))
            return "Its section ends here.";

        const Part next = nextPart(boundary);
        const std::size_t with = sizeOf({chunk_.span.start, next.span.end}, context_);
        if (with > options_.size)
            return fmt::format("The next {} did not fit: with it, the chunk would have {}.", next.name, amount(with));
        if (options_.strategy == Strategy::Topic)
            return fmt::format("The next {} would fit, but the subject and the section's other cuts favour this place.",
                               next.name);
        if (options_.strategy == Strategy::Structure)
            return fmt::format(
                "The next {} would fit, but a cut here leaves the section's other chunks better cut or more even.",
                next.name);
        return "The rest of the next paragraph or word did not fit.";
    }

    /// The size that holds a part together with its context and the headings that lead up to it.
    std::size_t sizeFor(Span part) const {
        ChunkOptions larger = options_;
        // A larger size admits more context, which may need a larger size again.
        for (;;) {
            Contexts contexts(text_, outline_, ruler_, larger);
            const std::size_t first = outline_.sentenceAt(part.start);
            const std::size_t lead = followsStructure(options_.strategy) ? contexts.leadOf(first) : first;
            const std::size_t needed = sizeOf({outline_.sentences()[lead].start, part.end}, contexts.at(lead).text);
            if (needed <= larger.size)
                return larger.size;
            larger.size = needed;
        }
    }

    void addRemedy(Explanation& result) const {
        const std::size_t index = outline_.sentenceAt(chunk_.span.end);
        const bool inSentence = result.endsAt >= Boundary::Clause;
        if (!inSentence && options_.strategy == Strategy::Sentence)
            return;
        const bool wholeBlock =
            !inSentence || (followsStructure(options_.strategy) && outline_.places()[index].isVerbatim());
        const Part cut = wholeBlock ? blockAround(index) : sentence(index);
        if (const std::size_t size = sizeFor(cut.span); size > options_.size) {
            result.sizeToKeepWhole = size;
            result.whyEnd += fmt::format(" A size of {} holds the {} whole.", grouped(size), cut.name);
        } else if (followsStructure(options_.strategy) && !inSentence) {
            result.whyEnd +=
                fmt::format(" The {} fits by itself, and is cut {}.", cut.name,
                            options_.strategy == Strategy::Topic ? "for its subject or to avoid a tiny chunk"
                                                                 : "so that no chunk near it is tiny");
        }
    }

    std::string whyOverlap(const Explanation& result) const {
        if (index_ == 0)
            return "The first chunk has nothing to repeat.";
        if (chunk_.manual)
            return "One of its ends was set by hand.";
        if (options_.strategy == Strategy::Recursive)
            return result.overlapGot > result.overlapAsked
                       ? "Recursive adds up its pieces' own lengths, and joined they are longer."
                       : "Recursive repeats only whole pieces of the same run that fit into the overlap.";
        if (options_.strategy == Strategy::Window)
            return "A window is trimmed of white space, and keeps whole characters.";
        if (followsStructure(options_.strategy) && outline_.barsOverlapAt(chunk_.span.start))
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

    std::string_view text_;
    const Outline& outline_;
    const Ruler& ruler_;
    const ChunkOptions& options_;
    const Chunk& chunk_;
    std::string_view context_;
    std::size_t index_;
    Span before_;
    bool packs_;
};

} // namespace

Explanation explainChunk(const MeasuredText& text, const ChunkSet& set, std::size_t index,
                         const ChunkOptions& options) {
    return Explainer(text, set, index, options).explain();
}

} // namespace chunkscope
