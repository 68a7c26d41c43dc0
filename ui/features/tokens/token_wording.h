#pragma once

#include "core/measure/tokenizer.h"

#include <QString>

// How tokens and tokenizers are put into words.
namespace chunkscope::ui {

/// A token's text, with escapes for what cannot be seen and for parts of characters. A very long one is cut short.
QString spelling(std::string_view text, Span token);

/// "Id 1917 · “ world” · bytes 20 77 6F 72 6C 64"
QString describeToken(std::string_view text, const Token& token);

/// "1.32", or a dash where there is nothing to divide by.
QString ratioText(std::size_t count, std::size_t per);

/// A short name: a Hugging Face model without its owner, and a file with only its folder.
QString tokenizerLabel(const std::string& name);

} // namespace chunkscope::ui
