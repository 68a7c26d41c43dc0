#pragma once

#include "core/measure/hf/models/models.h"
#include "core/measure/hf/steps/added_tokens.h"
#include "core/measure/hf/steps/normalizers.h"
#include "core/measure/hf/steps/pre_tokenizers.h"
#include "core/measure/hf/tokenizer_file.h"

namespace chunkscope::hf {

/// What a tokenizer.json describes, in the order in which text passes through it.
struct Stages {
    AddedTokens rawTokens;
    Normalizers normalizers;
    AddedTokens normalizedTokens;
    PreTokenizers preTokenizers;
    std::unique_ptr<const Model> model;
    /// How many tokens the post-processor adds to a single input.
    std::size_t specialTokens = 0;
    std::optional<Frame> frame;
};

/// Reads a tokenizer.json, leaving out padding, truncation and the decoder. Throws an Error.
Stages readStages(std::string_view file);

} // namespace chunkscope::hf
