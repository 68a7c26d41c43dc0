#include "core/platform/folders.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace chunkscope {

std::optional<FileLock> FileLock::tryToTake(const std::filesystem::path& file) {
    Descriptor descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (descriptor && flock(descriptor.get(), LOCK_EX | LOCK_NB) == 0)
        return FileLock(std::move(descriptor));
    if (errno != EWOULDBLOCK)
        throw cannotWriteFile(file);
    return std::nullopt;
}

void syncFolder(const std::filesystem::path& folder) {
    const Descriptor descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    // Network file systems that cannot sync a folder answer EINVAL.
    if (!descriptor || (fsync(descriptor.get()) != 0 && errno != EINVAL))
        throw cannotWriteFile(folder);
}

} // namespace chunkscope
