#pragma once

// OpenAI's two encodings, which give the same tokens as tiktoken. Start below. scanners.h cuts a text into pieces as
// their regular expressions would, and seams.h divides pieces of Chinese and Japanese further.

#include "core/measure/tokenizer.h"

namespace chunkscope {

/// `cl100k_base` or `o200k_base`, whose vocabularies are compiled in; null for any other name.
std::shared_ptr<const Tokenizer> encodingNamed(std::string_view name);

} // namespace chunkscope
