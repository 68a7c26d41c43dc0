#pragma once

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// `estimate-words` (⌊words × 1.3⌋) or `estimate-chars` (⌊code points ÷ 4⌋); null for any other name.
std::shared_ptr<const Tokenizer> estimateNamed(std::string_view name);

/// The same two formulas, for counts that are already known.
std::size_t estimateByWords(std::size_t words);
std::size_t estimateByChars(std::size_t codePoints);

} // namespace chunkscope
