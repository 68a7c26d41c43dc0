#pragma once

#include "core/measure/pieces/offset_set.h"
#include "core/measure/pieces/piece_tokenizer.h"

namespace chunkscope {

/// Where the pieces and the tokens of a whole text start.
struct TokenMarks {
    /// With the end of the text. Of a few short pieces between two clean cuts, only the first is here.
    OffsetSet pieces;
    OffsetSet tokens;
    /// In order, the start of each token that found its place in `tokens` taken. A normalizer can make more tokens
    /// than there are bytes.
    std::vector<std::size_t> crowded;
};

/// Tokenises the text, on two threads if it is large.
TokenMarks markTokens(const PieceTokenizer& tokenizer, std::string_view text, const Work& work);

} // namespace chunkscope
