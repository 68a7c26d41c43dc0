#include "core/measure/pieces/token_stretch.h"

#include "core/base/utf8.h"
#include "core/measure/pieces/piece_tokenizer.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// A place at or before `offset` where `encode` starts a piece. None if there is none from `earliest` on.
std::optional<std::size_t> pieceStartBefore(const PieceTokenizer& tokenizer, std::string_view text, std::size_t offset,
                                            std::size_t earliest, const Work& work) {
    for (std::size_t at = offset, tried = 0; at > earliest; at = codePointStart(text, at - 1)) {
        if (at == text.size() || !tokenizer.alwaysCutsAt(text, at))
            continue;
        // `encode` may pass over that cut, but not over the end of a piece that starts there. Trying at doubling
        // distances keeps a word of many cuts from costing its square.
        if (offset - at < 2 * tried)
            continue;
        work.throwIfStopped();
        tried = offset - at;
        if (const std::size_t end = tokenizer.orderedPieceEnd(text, at); end <= offset && end < text.size())
            return end;
    }
    return earliest == 0 ? std::optional<std::size_t>(0) : std::nullopt;
}

} // namespace

std::optional<std::vector<Token>> tokensIn(const Tokenizer& tokenizer, std::string_view text, Span span,
                                           std::size_t reach, const Work& work) {
    const auto* pieces = dynamic_cast<const PieceTokenizer*>(&tokenizer);
    if (pieces == nullptr)
        return tokenizer.encode(text);
    const bool cutShort = reach < text.size() - span.end;
    if (cutShort)
        text = text.substr(0, codePointStart(text, span.end + reach));
    const auto start = pieceStartBefore(*pieces, text, span.start, span.start - std::min(span.start, reach), work);
    if (!start)
        return std::nullopt;

    // Only pieces that end before the trailing white space are sure to be those of the whole text.
    const std::size_t sure = cutShort ? trimmed(text, {0, text.size()}).end : SIZE_MAX;
    std::vector<Token> tokens;
    PieceTokens ofPiece;
    for (Span piece{*start, *start}; piece.end < span.end;) {
        work.throwIfStopped();
        piece = {piece.end, pieces->orderedPieceEnd(text, piece.end)};
        if (piece.end >= sure)
            return std::nullopt;
        if (piece.end <= span.start)
            continue;
        ofPiece.clear();
        pieces->encodePiece(piece.of(text), piece.start == 0, ofPiece, work);
        for (const PieceToken& token : ofPiece)
            if (const Span place{piece.start + token.start, piece.start + token.end};
                span.contains(place.start) || span.intersects(place))
                tokens.push_back({token.id, place});
    }
    return tokens;
}

} // namespace chunkscope
