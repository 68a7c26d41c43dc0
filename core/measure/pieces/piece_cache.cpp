#include "core/measure/pieces/piece_cache.h"

namespace chunkscope {

const Work PieceCache::idle;

PieceCache& PieceCache::ofThisThread() {
    thread_local const auto cache = std::make_unique<PieceCache>();
    return *cache;
}

const PieceTokens& PieceCache::encode(const PieceTokenizer& tokenizer, std::string_view piece, bool first,
                                      const Work& work) {
    // Above this, the buffer was grown by one huge piece and is not worth keeping.
    constexpr std::size_t keptTokens = 1U << 16U;
    if (tokens_.capacity() > keptTokens)
        tokens_ = PieceTokens();
    tokens_.clear();
    tokenizer.encodePiece(piece, first, tokens_, work);
    return tokens_;
}

PieceCache::Shape PieceCache::shapeOfPieces(const PieceTokenizer& tokenizer, std::string_view text, Span pieces) {
    const Address address = addressOf(text, pieces);
    const bool first = pieces.start == 0;
    if (const Shape* known = find(tokenizer, address, first))
        return *known;
    Shape all{};
    for (Span piece{pieces.start, pieces.start}; piece.end < pieces.end;) {
        piece = {piece.end, tokenizer.pieceEnd(text, piece.end)};
        if (piece == pieces)
            return remember(tokenizer, address, first, freshShape(tokenizer, piece.of(text), first));
        const Shape part = shape(tokenizer, text, piece, piece.start == 0);
        all.starts |= part.starts << (piece.start - pieces.start);
        all.tokens += part.tokens;
    }
    return remember(tokenizer, address, first, all);
}

PieceCache::Shape PieceCache::remember(const PieceTokenizer& tokenizer, const Address& address, bool first,
                                       Shape shape) {
    Entry& entry = entries_[address.slot];
    if (entry.owner != 0)
        entries_[address.slot ^ 1U] = entry;
    entry = {address.key, ownerOf(tokenizer, first), shape};
    return shape;
}

PieceCache::Shape PieceCache::freshShape(const PieceTokenizer& tokenizer, std::string_view piece, bool first) {
    Shape shape{};
    for (const PieceToken& token : encode(tokenizer, piece, first)) {
        const std::uint32_t bit = 1U << token.start;
        shape.crowded |= (shape.starts & bit) != 0 ? 1U : 0U;
        shape.starts |= bit;
        ++shape.tokens;
    }
    return shape;
}

} // namespace chunkscope
