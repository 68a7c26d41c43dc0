#pragma once

#include "core/measure/tokenizer.h"

#include <filesystem>
#include <optional>

// Models on the Hugging Face Hub, named OWNER/MODEL. The cache and the HF_* variables are those of its own clients.
namespace chunkscope::hf {

/// The model's tokenizer.json in the user's cache, if it is there. Throws an Error if that is no model's name.
std::optional<std::filesystem::path> cachedTokenizer(const std::string& model);

/// Whether HF_HUB_OFFLINE forbids downloads.
bool isOffline();

/// Downloads the model's tokenizer, and keeps it in the cache if it is valid. Throws an Error.
std::shared_ptr<const Tokenizer> downloadTokenizer(const std::string& model, const Work& work);

} // namespace chunkscope::hf
