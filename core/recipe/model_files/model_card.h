#pragma once

// A recipe names a local model by a preset, as hf:OWNER/MODEL or by a folder, and takes its input limit and prefixes
// from the model's files. This folder finds those files on this computer and reads the small ones: start below.
// hub_cache.h knows the Hugging Face cache. Downloading and running a model are the work of core/models.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

/// For a preset, its `hf:OWNER/MODEL` or folder; for any other name, the name itself. Throws an Error for the preset
/// of a model that only an endpoint can serve.
std::string sourceOfModel(const std::string& name);

/// The folder that holds a model, given its source. None if there is no such folder, or if the Hugging Face cache lacks
/// a file that running the model depends on. Throws an Error for a wrong `hf:` name.
std::optional<std::filesystem::path> folderOfModel(const std::string& source);

enum class Pooling { Mean, FirstToken, Max };

/// How an embedding model is meant to be used, as the files of sentence-transformers say. Without such files, it is
/// what that library would assume.
struct ModelCard {
    Pooling pooling = Pooling::Mean;
    bool normalizes = false;
    bool lowersCase = false;
    /// In tokens, with the special ones.
    std::size_t inputLimit = 0;
    std::string queryPrefix;
    std::string passagePrefix;
    /// A step that we cannot run, such as "a Dense module"; else empty.
    std::string unsupportedStep;
};

/// Throws an Error that names a file which is damaged or missing.
ModelCard readModelCard(const std::filesystem::path& folder);

/// The files, named from the folder, that `readModelCard` would read. Some of them are named in others, so the list
/// grows as they arrive. A model need not have them all.
std::vector<std::string> modelCardFiles(const std::filesystem::path& folder);

} // namespace chunkscope
