#include "core/analyze/findings/finding_rule.h"
#include "core/chunk/strategy.h"
#include "core/text/boundaries/words.h"

namespace chunkscope {

namespace {

template <Parted what>
bool parts(const ChunkInView& view) {
    return view.parted == what;
}

/// The end lies in a sentence, or between the lines of a table or of code, that no chunk of this size can hold.
bool partsWhatIsTooLarge(const ChunkInView& view) {
    const Outline& outline = view.measured.outline;
    const std::size_t sentence = view.sentenceAtEnd;
    const Span whole =
        view.end >= Boundary::Clause ? outline.sentences()[sentence] : outline.spanOf(outline.wholeAround(sentence));
    const Ruler& ruler = view.measured.ruler(view.recipe.chunk.unit);
    return ruler.length(whole) + ruler.overhead() > view.recipe.chunk.size;
}

std::string adviceOnSentences(const Recipe& recipe) {
    if (descriptorOf(recipe.chunk.strategy).packs == StrategyDescriptor::Packs::Nothing)
        return "Use a strategy that keeps sentences whole, such as Structure.";
    return sizeCanRise(recipe) ? "A size that holds the longest sentence avoids it."
                               : "The sentence is longer than the embedding model reads, so it has to be cut.";
}

std::string adviceOnBlocks(const Recipe& recipe) {
    if (!descriptorOf(recipe.chunk.strategy).followsStructure)
        return "The Structure strategy keeps it whole where it fits, and gives each part its context where it does "
               "not.";
    if (recipe.chunk.context == ContextMode::None)
        return "Turn the context on, so that each part says what it belongs to.";
    return sizeCanRise(recipe)
               ? "Each part carries its context. Only a larger size would keep it whole."
               : "It is longer than the embedding model reads, so each part carries its context instead.";
}

} // namespace

Parted partedBy(const ChunkInView& view) {
    if (view.end == Boundary::Document)
        return Parted::Nothing;
    const auto& places = view.measured.outline.places();
    const Outline::Place& next = places[view.sentenceAtEnd];
    if (view.end == Boundary::Row && view.recipe.clean.rules.has(Rule::TableRows))
        return Parted::Nothing;
    const bool inSentence = view.end >= Boundary::Clause;
    if (places[view.sentenceAtEnd - (inSentence ? 0 : 1)].kind == BlockKind::Heading)
        return Parted::Heading;
    if (next.isVerbatim() && view.end >= Boundary::Row)
        return next.kind == BlockKind::Code ? Parted::Code : Parted::Table;
    return inSentence && view.end != Boundary::Grapheme ? Parted::Sentence : Parted::Nothing;
}

FindingRule describeMidWordFinding() {
    return {"The chunk starts or ends inside a word.",
            [](const ChunkInView& view) {
                const std::size_t start = view.chunk.span.start;
                return view.end == Boundary::Grapheme ||
                       (view.previous != nullptr && start < view.previous->span.end &&
                        isInsideWord(view.measured.document.text, start) &&
                        view.measured.outline.boundaryAt(start) == Boundary::Grapheme);
            },
            adviceOnSentences};
}

FindingRule describeTableCutFinding() {
    return {"A table goes on in the next chunk.", parts<Parted::Table>, adviceOnBlocks, partsWhatIsTooLarge};
}

FindingRule describeCodeCutFinding() {
    return {"A definition or a block of code goes on in the next chunk.", parts<Parted::Code>, adviceOnBlocks,
            partsWhatIsTooLarge};
}

FindingRule describeEndsOnHeadingFinding() {
    return {"A heading is parted from its text.", parts<Parted::Heading>, [](const Recipe& recipe) -> std::string {
                if (!descriptorOf(recipe.chunk.strategy).followsStructure)
                    return "The Structure strategy keeps a heading with its text.";
                return sizeCanRise(recipe) ? "Raise the size, so that the heading and its first words fit together."
                                           : "The heading is too long to share a chunk with its text.";
            }};
}

FindingRule describeMidSentenceFinding() {
    return {"A sentence goes on in the next chunk.", parts<Parted::Sentence>, adviceOnSentences, partsWhatIsTooLarge};
}

} // namespace chunkscope
