#pragma once

#include "core/models/embedder.h"

#include <filesystem>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace chunkscope {

/// One model's vectors by the SHA-256 of their texts: the recent ones in memory, and each in a file of the user's
/// cache folder. No text is kept. A file that is damaged or cannot be written only costs a request. Safe to use from
/// several threads and processes.
class VectorCache {
public:
    static constexpr std::uintmax_t defaultBound = std::uintmax_t{1} << 30U;

    /// Before its first write, it removes the oldest files of all models that are over `bound` bytes.
    VectorCache(std::string_view model, bool onDisk, std::uintmax_t bound = defaultBound);

    std::optional<Embedding> find(const std::string& hash);
    void store(const std::string& hash, const Embedding& vector);
    /// Forgets this model's vectors.
    void clear();

private:
    void remember(const std::string& hash, const Embedding& vector);

    /// Empty if nothing is kept on disk.
    std::filesystem::path folder_;
    std::uintmax_t bound_;
    std::once_flag prepared_;
    std::mutex mutex_;
    std::unordered_map<std::string, Embedding> recent_;
    std::size_t recentBytes_ = 0;
};

/// Removes every model's vectors from the disk.
void clearVectorCache();

} // namespace chunkscope
