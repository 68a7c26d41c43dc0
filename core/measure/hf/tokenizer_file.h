#pragma once

// Hugging Face tokenizers. Start with `parseTokenizer` below. stages.h reads a tokenizer.json into the steps of steps/
// and a model of models/, cut_finder.h finds where a text can be divided for the token index, and hub.h downloads.

#include "core/measure/tokenizer.h"

#include <optional>

namespace chunkscope::hf {

/// The special tokens around an encoder's input, such as [CLS] and [SEP].
struct Frame {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    /// How many times `last` stands between the texts of a pair: once for BERT, and twice for RoBERTa.
    std::size_t separators = 1;
};

/// None unless the tokenizer is from a file, and puts just one token before a text and one after it.
std::optional<Frame> frameOf(const Tokenizer& tokenizer);

/// The tokenizer that the bytes of a Hugging Face tokenizer.json describe. Throws an Error that names what is wrong
/// or not supported.
std::shared_ptr<const Tokenizer> parseTokenizer(std::string_view file);

} // namespace chunkscope::hf
