#pragma once

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// `estimate-words` (⌊words × 1.3⌋) or `estimate-chars` (⌊code points ÷ 4⌋); null for any other name.
std::shared_ptr<const Tokenizer> estimateNamed(std::string_view name);

} // namespace chunkscope
