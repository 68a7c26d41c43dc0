#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace chunkscope {

struct ModelPreset {
    std::string name;
    /// As the `tokenizer` option takes it. Empty for a chat model whose tokenizer we do not have.
    std::string tokenizer;
    /// A chat model's window, or an embedding model's input limit, in tokens.
    std::size_t limit = 0;
    /// A sentence for the user, which says so where counts are only approximate. May be empty.
    std::string note;
};

struct ModelPresets {
    std::vector<ModelPreset> chat;
    std::vector<ModelPreset> embedding;
};

/// The bundled presets, with those of models.json in the user's configuration folder added or put in their place.
/// Throws an Error if that file is wrong.
ModelPresets loadModelPresets();

} // namespace chunkscope
