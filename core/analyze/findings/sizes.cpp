#include "core/analyze/findings/finding_rule.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/chunk/strategy.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Spaced scripts stay far below this many bytes a word; eight Chinese characters reach it.
constexpr std::size_t unspacedBytesPerWord = 24;
constexpr std::size_t unspacedSamples = 8;

bool isMostlyUnspaced(std::string_view text) {
    std::size_t found = 0;
    for (std::size_t i = 0; i < unspacedSamples; ++i)
        found += isUnspaced(decodeAt(text, codePointStart(text, i * text.size() / unspacedSamples)).point) ? 1 : 0;
    return found * 2 >= unspacedSamples;
}

} // namespace

bool sizeCanRise(const Recipe& recipe) {
    const std::size_t limit = recipe.embedder.inputLimit;
    return limit == 0 || (recipe.chunk.unit == Unit::Tokens && recipe.chunk.size < limit);
}

FindingRule describeOverSizeFinding() {
    return {"The chunk is larger than the size allows.",
            [](const ChunkInView& view) {
                const ChunkOptions& options = view.recipe.chunk;
                return view.chunk.size +
                           view.measured.prefixLength(options.unit, view.set.contextOf(view.chunk), view.chunk.span) >
                       options.size;
            },
            [](const Recipe& recipe) -> std::string {
                return descriptorOf(recipe.chunk.strategy).reasons.overSize.empty()
                           ? "Only a cut made by hand, or a single character larger than the size, overruns with this "
                             "strategy."
                           : "This strategy never measures a whole chunk. Every other strategy keeps to the size.";
            }};
}

FindingRule describeTruncatedFinding() {
    return {"The embedding model never reads the end of this chunk.",
            [](const ChunkInView& view) {
                return view.recipe.embedder.inputLimit > 0 && view.modelTokens > view.recipe.embedder.inputLimit;
            },
            [](const Recipe& recipe) -> std::string {
                const std::string limit = grouped(recipe.embedder.inputLimit);
                if (recipe.chunk.unit != Unit::Tokens)
                    return "Count in tokens, with a size of at most " + limit + ".";
                return recipe.chunk.size > recipe.embedder.inputLimit
                           ? "Lower the size to " + limit + " or less."
                           : "It happens only to chunks that are over the size.";
            }};
}

FindingRule describeUnspacedFinding() {
    return {"This script puts no spaces between words, so its count of words is far too low.",
            [](const ChunkInView& view) {
                const Unit unit = view.recipe.chunk.unit;
                return view.chunk.span.size() >= unspacedBytesPerWord * std::max<std::size_t>(view.words, 1) &&
                       (unit == Unit::Words ||
                        (unit == Unit::Tokens && view.recipe.embedder.tokenizer == "estimate-words")) &&
                       isMostlyUnspaced(view.text());
            },
            [](const Recipe&) -> std::string { return "Count in a real tokenizer's tokens, or in characters."; }};
}

FindingRule describeTinyFinding() {
    return {"So little text is seldom worth retrieving.",
            [](const ChunkInView& view) {
                return view.chunk.size < view.recipe.chunk.minSize.of(view.recipe.chunk.size) &&
                       view.set.chunks.size() > 1;
            },
            [](const Recipe& recipe) -> std::string {
                return descriptorOf(recipe.chunk.strategy).followsStructure
                           ? "No neighbour has room for it. You can merge or exclude it by hand."
                           : "The Structure strategy joins such a chunk to a neighbour.";
            }};
}

} // namespace chunkscope
