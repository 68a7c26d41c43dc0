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

/// Adds a range of the outline's sentences as one piece if they fit, and tells whether they did.
bool addWhole(const Cutter& cutter, SentenceRange sentences, const Surroundings& around, const PieceSink& pieces);

/// Adds a sentence whole if it fits, else its clauses, words or graphemes, each only as far as needed.
void addSentence(const Cutter& cutter, std::size_t sentence, const Surroundings& around, const PieceSink& pieces);

/// Whether the piece is so short that it fits after a context of this length without being measured.
bool surelyFits(const Cutter& cutter, const Piece& piece, std::size_t contextLength);

/// The next chunk, if it ends with `fresh` and repeats as many whole sentences of the last chunk as the overlap and the
/// size allow, else as many whole words, and nothing before `floor`. None if it can repeat nothing.
std::optional<Chunk> overlappingChunk(const Cutter& cutter, Span fresh, std::string_view context, std::size_t floor);

} // namespace chunkscope
