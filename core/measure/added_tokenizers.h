#pragma once

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// Makes `loadTokenizer` give this one for the name. False if the name is that of a built-in or an added one.
bool registerTokenizer(const std::string& name, const std::shared_ptr<const Tokenizer>& tokenizer);

} // namespace chunkscope
