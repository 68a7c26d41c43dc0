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

    /// What becomes of a run of ASCII letters on its way to the model, where that is known.
    enum class PlainWords { Unknown, Kept, Lowered };
    PlainWords plainWords = PlainWords::Unknown;
};

/// Reads a tokenizer.json, leaving out padding, truncation and the decoder. Throws an Error.
Stages readStages(std::string_view file);

} // namespace chunkscope::hf
