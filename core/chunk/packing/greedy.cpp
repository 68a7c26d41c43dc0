#include "core/chunk/packing/packers.h"
#include "core/chunk/packing/pieces.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Calls `visit` with each range of sentences that lies between two for which `starts` holds.
template <class Starts, class Visit>
void forEachRange(const Outline& outline, SentenceRange sentences, const Starts& starts, const Visit& visit) {
    for (std::size_t first = sentences.start, next = first + 1; first < sentences.end; ++next)
        if (next == sentences.end || starts(outline.places()[next])) {
            visit(SentenceRange{first, next});
            first = next;
        }
}

void addSentences(const Cutter& cutter, SentenceRange sentences, const PieceSink& pieces) {
    for (std::size_t sentence = sentences.start; sentence < sentences.end; ++sentence)
        addSentence(cutter, sentence, {}, pieces);
}

void addParagraphs(const Cutter& cutter, SentenceRange sentences, const PieceSink& pieces) {
    const auto startsParagraph = [](const Outline::Place& place) { return place.afterBlankLine; };
    const auto startsLine = [](const Outline::Place& place) { return place.before < Boundary::Line; };
    forEachRange(cutter.outline, sentences, startsParagraph, [&](SentenceRange paragraph) {
        if (addWhole(cutter, paragraph, {}, pieces))
            return;
        forEachRange(cutter.outline, paragraph, startsLine, [&](SentenceRange line) {
            if (!addWhole(cutter, line, {}, pieces))
                addSentences(cutter, line, pieces);
        });
    });
}

} // namespace

void packGreedily(Cutter& cutter, StrategyDescriptor::Packs parts) {
    std::vector<Piece> pieces;
    const PieceSink collect = [&](const Piece& piece) { pieces.push_back(piece); };
    const SentenceRange all = cutter.sentences();
    if (parts == StrategyDescriptor::Packs::Paragraphs)
        addParagraphs(cutter, all, collect);
    else
        addSentences(cutter, all, collect);

    for (auto first = pieces.begin(); first != pieces.end();) {
        const std::size_t start = overlappingChunk(cutter, first->span, {}, 0).value_or(Chunk{first->span}).span.start;
        const std::size_t reach = cutter.ruler.position(start) + cutter.room;
        // Positions find the place to within a piece or two, and exact lengths settle it.
        auto end = std::partition_point(first + 1, pieces.end(), [&](const Piece& piece) { return piece.to <= reach; });
        while (end != pieces.end() && cutter.fits({start, end->span.end}))
            ++end;
        while (end != first + 1 && !cutter.fits({start, (end - 1)->span.end}))
            --end;
        cutter.add({start, (end - 1)->span.end});
        first = end;
    }
}

} // namespace chunkscope
