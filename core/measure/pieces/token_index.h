#pragma once

#include "core/measure/pieces/token_marks.h"

namespace chunkscope {

/// The ruler that counts a span's tokens exactly by splitting only its two ends afresh: what lies between them is
/// split as in the whole text, and its tokens are counted from the marks. It takes under half a byte for each byte.
std::unique_ptr<Ruler> tokenIndex(const PieceTokenizer& tokenizer, std::string_view text, TokenMarks marks);

} // namespace chunkscope
