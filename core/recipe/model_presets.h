#pragma once

#include <cstddef>
#include <optional>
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
    /// `hf:OWNER/MODEL` or a folder, for a model that can run in this process; else empty.
    std::string source;
    /// About how large its download is; 0 if that is not known.
    std::size_t megabytes = 0;
    /// What an embedding model expects before a question and before a passage.
    std::string queryPrefix;
    std::string passagePrefix;
};

struct ModelPresets {
    std::vector<ModelPreset> chat;
    std::vector<ModelPreset> embedding;
    std::vector<ModelPreset> rerankers;
    std::vector<ModelPreset> names;
};

/// The bundled presets, with those of models.json in the user's configuration folder added or put in their place.
/// Throws an Error if that file is wrong.
ModelPresets loadModelPresets();

/// The preset for a value of `embedding-model`, `reranker` or `name-model`: the one with that name or that source, or
/// for a folder the one that it is named after. Throws as `loadModelPresets` does.
std::optional<ModelPreset> presetOfModel(const std::string& model);

} // namespace chunkscope
