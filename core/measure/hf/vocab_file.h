#pragma once

#include <string>
#include <string_view>

namespace chunkscope::hf {

/// The tokenizer.json that stands for an older model's WordPiece vocab.txt. `settings` is the model's
/// tokenizer_config.json, or empty if it has none. Throws an Error.
std::string tokenizerFileOf(std::string_view vocabulary, std::string_view settings);

} // namespace chunkscope::hf
