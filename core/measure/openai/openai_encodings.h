#pragma once

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// `cl100k_base` or `o200k_base`, whose vocabularies are compiled in; null for any other name.
std::shared_ptr<const Tokenizer> encodingNamed(std::string_view name);

} // namespace chunkscope
