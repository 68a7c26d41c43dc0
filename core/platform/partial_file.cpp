#include "core/platform/partial_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

namespace chunkscope {

namespace {

constexpr auto lockRetryDelay = std::chrono::milliseconds(100);

bool stillHasName(const Descriptor& descriptor, const std::filesystem::path& file) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor.get(), &opened) == 0 && stat(file.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

} // namespace

PartialFile::PartialFile(std::filesystem::path file, const Work& work) : file_(std::move(file)) {
    // Whoever held the lock may have renamed the file to its final name, where it must not be touched.
    do {
        descriptor_ = Descriptor(open(file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
        if (!descriptor_)
            throw cannotWriteFile(file_);
        while (flock(descriptor_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            work.report("Waiting for another download", 0);
            std::this_thread::sleep_for(lockRetryDelay);
        }
    } while (!stillHasName(descriptor_, file_));
}

PartialFile::~PartialFile() {
    if (descriptor_ && size() == 0)
        std::remove(file_.c_str());
}

std::uint64_t PartialFile::size() const {
    struct stat status{};
    return fstat(descriptor_.get(), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

void PartialFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor_.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            throw cannotWriteFile(file_);
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
}

void PartialFile::restart() {
    if (ftruncate(descriptor_.get(), 0) != 0)
        throw cannotWriteFile(file_);
}

void PartialFile::commit(const std::filesystem::path& target) {
    if (fsync(descriptor_.get()) != 0 || std::rename(file_.c_str(), target.c_str()) != 0)
        throw cannotWriteFile(target);
    descriptor_ = Descriptor();
}

} // namespace chunkscope
