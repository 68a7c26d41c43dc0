#include "core/measure/pieces/piece_tokenizer.h"

#include "core/measure/pieces/piece_cache.h"
#include "core/measure/pieces/token_index.h"

#include <atomic>

namespace chunkscope {

PieceTokenizer::PieceTokenizer(Traits traits) : traits_(traits) {
    static std::atomic<std::uint32_t> made = 0;
    serial_ = ++made;
}

std::size_t PieceTokenizer::count(std::string_view text) const {
    PieceCache& cache = PieceCache::ofThisThread();
    std::size_t total = 0;
    for (Span piece; piece.end < text.size();) {
        piece = {piece.end, pieceEnd(text, piece.end)};
        total += cache.count(*this, text, piece, piece.start == 0);
    }
    return total;
}

std::vector<Token> PieceTokenizer::encode(std::string_view text) const {
    std::vector<Token> tokens;
    PieceTokens ofPiece;
    for (Span piece; piece.end < text.size();) {
        piece = {piece.end, orderedPieceEnd(text, piece.end)};
        ofPiece.clear();
        encodePiece(piece.of(text), piece.start == 0, ofPiece, {});
        for (const PieceToken& token : ofPiece)
            tokens.push_back({token.id, {piece.start + token.start, piece.start + token.end}});
    }
    return tokens;
}

std::unique_ptr<Ruler> PieceTokenizer::index(std::string_view text, const Work& work) const {
    return tokenIndex(*this, text, markTokens(*this, text, work));
}

} // namespace chunkscope
