#include "core/analyze/findings/finding_rule.h"
#include "core/base/utf8.h"
#include "core/chunk/strategy.h"

namespace chunkscope {

namespace {

std::size_t overlapAsked(const ChunkInView& view) {
    return view.recipe.chunk.overlap.of(view.recipe.chunk.size);
}

} // namespace

FindingRule describeOverlapMissingFinding() {
    return {
        "Overlap was asked for, and this chunk repeats nothing of the one before.",
        [](const ChunkInView& view) {
            const Chunk& chunk = view.chunk;
            return view.previous != nullptr && chunk.span.start >= view.previous->span.end && overlapAsked(view) > 0 &&
                   !chunk.manual && chunk.parent == view.previous->parent &&
                   !(descriptorOf(view.recipe.chunk.strategy).followsStructure &&
                     view.measured.outline.barsOverlapAt(chunk.span.start));
        },
        [](const Recipe& recipe) -> std::string {
            if (descriptorOf(recipe.chunk.strategy).packs == StrategyDescriptor::Packs::Nothing)
                return "Raise the overlap, or use a strategy that packs sentences, such as Structure.";
            return "The overlap gave way so that the chunk's own text fits whole, or not even one word fits into it.";
        }};
}

FindingRule describeOverlapExceededFinding() {
    return {"The chunk repeats more of the one before than the overlap allows.",
            [](const ChunkInView& view) { return view.previous != nullptr && view.chunk.shared > overlapAsked(view); },
            [](const Recipe&) -> std::string {
                return "Recursive adds up its pieces and never measures their sum. The other strategies keep to the "
                       "overlap.";
            }};
}

FindingRule describeNoProgressFinding() {
    return {"The chunk lies wholly inside a neighbour.",
            [](const ChunkInView& view) {
                return view.previous != nullptr && (view.chunk.span.start <= view.previous->span.start ||
                                                    view.chunk.span.end <= view.previous->span.end);
            },
            [](const Recipe&) -> std::string { return "Lower the overlap, or use a strategy other than Recursive."; }};
}

FindingRule describeUntrimmedFinding() {
    return {"The chunk starts or ends with white space.",
            [](const ChunkInView& view) {
                return trimmed(view.measured.document.text, view.chunk.span) != view.chunk.span;
            },
            [](const Recipe&) -> std::string {
                return "Recursive passes on a piece that it cannot divide as it is. Add \"\" as the last separator.";
            }};
}

} // namespace chunkscope
