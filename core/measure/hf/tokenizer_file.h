#pragma once

#include "core/measure/tokenizer.h"

namespace chunkscope::hf {

/// The tokenizer that the bytes of a Hugging Face tokenizer.json describe. Throws an Error that names what is wrong
/// or not supported.
std::shared_ptr<const Tokenizer> parseTokenizer(std::string_view file);

} // namespace chunkscope::hf
