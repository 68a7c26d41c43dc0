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
