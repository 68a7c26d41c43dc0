#pragma once

#include "core/chunk/cutter.h"

#include <functional>

// What the packing strategies share: text divided into pieces that each fit, and the overlap between two chunks.
namespace chunkscope {

/// Trimmed text that a packer does not cut.
struct Piece {
    Span span;
    /// The ruler's positions of its ends.
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    /// The outline's sentence in which it starts.
    std::uint32_t sentence = 0;
    Boundary before = Boundary::Document;
};

/// Takes pieces in the order of the text. A log can be one sentence of millions of words, so they are not collected
/// first.
using PieceSink = std::function<void(const Piece&)>;

/// What must fit into one chunk together with a piece.
struct Surroundings {
    std::string_view context;
    std::size_t contextLength = 0;
    /// Where the headings or header lines start that lead up to the piece; nothing leads if this is not before it.
    std::size_t leadStart = SIZE_MAX;
    /// The context of a chunk that starts there.
    std::string_view leadContext;
};

/// Whether the piece is so short that it fits after a context of this length without being measured.
inline bool surelyFits(const Cutter& cutter, const Piece& piece, std::size_t contextLength) {
    // What is under half the room by this margin cannot be brought over it by the way its ends are counted.
    constexpr std::size_t margin = 16;
    return 2 * std::size_t{piece.to - piece.from} + contextLength + margin <= cutter.room;
}

inline Piece pieceOf(const Cutter& cutter, Span span, std::size_t sentence, Boundary before) {
    return {span, static_cast<std::uint32_t>(cutter.ruler.position(span.start)),
            static_cast<std::uint32_t>(cutter.ruler.position(span.end)), static_cast<std::uint32_t>(sentence), before};
}

[[gnu::noinline]] bool fitsWith(const Cutter& cutter, Span span, const Surroundings& around);

/// Adds the clauses, words or graphemes of a sentence that does not fit, each only as far as needed.
[[gnu::noinline]] void divideSentence(const Cutter& cutter, std::size_t sentence, const Surroundings& around,
                                      const PieceSink& pieces);

// The next two run for every sentence at each step of a slider, so they are compiled together with their sink.

/// Adds a range of the outline's sentences as one piece if they fit, and tells whether they did.
template <class Sink>
bool addWhole(const Cutter& cutter, SentenceRange sentences, const Surroundings& around, const Sink& pieces) {
    const Piece piece =
        pieceOf(cutter, cutter.spanOf(sentences), sentences.start, cutter.outline.places()[sentences.start].before);
    const bool sure = around.leadStart >= piece.span.start && surelyFits(cutter, piece, around.contextLength);
    if (!sure && !fitsWith(cutter, piece.span, around))
        return false;
    pieces(piece);
    return true;
}

/// Adds a sentence whole if it fits, and else divided.
template <class Sink>
void addSentence(const Cutter& cutter, std::size_t sentence, const Surroundings& around, const Sink& pieces) {
    if (!addWhole(cutter, {sentence, sentence + 1}, around, pieces))
        divideSentence(cutter, sentence, around, pieces);
}

/// The next chunk, if it ends with `fresh` and repeats as many whole sentences of the last chunk as the overlap and the
/// size allow, else as many whole words, and nothing before `floor`. None if it can repeat nothing.
std::optional<Chunk> overlappingChunk(const Cutter& cutter, Span fresh, std::string_view context, std::size_t floor);

} // namespace chunkscope
