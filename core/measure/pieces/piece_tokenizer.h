#pragma once

// The token index. A tokenizer cuts a text into pieces, roughly words, and encodes each by itself. So once a text has
// been tokenized, only the pieces at a span's two ends need counting again. Start with `PieceTokenizer` below;
// token_marks.h tokenizes the whole text, and token_index.h answers for spans.

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// A token with offsets into its piece.
struct PieceToken {
    std::uint32_t id = 0;
    std::uint32_t start = 0;
    std::uint32_t end = 0;
};

using PieceTokens = std::vector<PieceToken>;

/// A tokenizer that cuts a text into pieces and encodes each by itself, which is what the token index rests on.
class PieceTokenizer : public Tokenizer {
public:
    struct Traits {
        /// The first piece of a text is encoded differently from the same bytes later on.
        bool marksStart = false;
        /// A piece's tokens are its byte pair encoding, and so they are right if each two neighbours are.
        bool mergesPairs = false;
    };

    explicit PieceTokenizer(Traits traits);

    bool isEstimate() const final { return false; }
    std::size_t count(std::string_view text) const final;
    std::vector<Token> encode(std::string_view text) const final;
    std::unique_ptr<Ruler> index(std::string_view text, const Work& work) const final;

    /// Where the piece that starts at `start` ends. It looks at nothing before `start`, and cutting the text short
    /// changes the tokens of no piece that ends at or before the white space that then trails it.
    virtual std::size_t pieceEnd(std::string_view text, std::size_t start) const = 0;

    /// Where `encode` ends the piece that starts at `start`. It may pass over cuts that keep the number of tokens but
    /// perhaps not their order.
    virtual std::size_t orderedPieceEnd(std::string_view text, std::size_t start) const {
        return pieceEnd(text, start);
    }

    /// Whether pieces meet at an offset inside the text, wherever splitting began. False is always safe.
    virtual bool alwaysCutsAt(std::string_view text, std::size_t offset) const = 0;

    /// Bit i says that the text can be cut cleanly at `base + i`: each side, taken by itself, has the tokens that it
    /// has in the whole. The index then needs `pieceEnd` only for new words. Leaving a cut out is always safe, and a
    /// tokenizer that marks the start or has several tokens start at one byte must leave out all.
    virtual std::uint64_t cleanCuts(std::string_view /*text*/, std::size_t /*base*/) const { return 0; }

    /// Appends the piece's tokens, whose starts do not decrease. `first` says that the piece begins its text.
    virtual void encodePiece(std::string_view piece, bool first, PieceTokens& tokens, const Work& work) const = 0;

    /// Has the processor fetch what `encodePiece` will look up first.
    virtual void prefetchPiece(std::string_view /*piece*/) const {}

    const Traits& traits() const { return traits_; }

    /// Differs between any two tokenizers of the process, and is never 0.
    std::uint32_t serial() const { return serial_; }

private:
    Traits traits_;
    std::uint32_t serial_;
};

} // namespace chunkscope
