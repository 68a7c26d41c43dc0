#pragma once

#include "core/platform/descriptor.h"

#include <filesystem>
#include <optional>

// What a folder needs whose contents must stay whole. Failures are Errors that name the file.
namespace chunkscope {

/// An exclusive lock on a file, which ends with this object or with its process.
class FileLock {
public:
    /// Makes the file if need be. None if somebody else holds the lock.
    static std::optional<FileLock> tryToTake(const std::filesystem::path& file);

private:
    explicit FileLock(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

    Descriptor descriptor_;
};

/// Makes a folder's entries survive a loss of power.
void syncFolder(const std::filesystem::path& folder);

} // namespace chunkscope
