#include "core/platform/descriptor.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace chunkscope {

Descriptor::~Descriptor() {
    if (number_ >= 0)
        close(number_);
}

Error cannotReadFile(const std::filesystem::path& file) {
    const int cause = errno;
    const char* remedy = cause == ENOENT || cause == ENOTDIR ? "Check its name, and that it was not moved or deleted."
                         : cause == EISDIR                   ? "Name one of the files in it."
                                                             : "Check its permissions.";
    return {ErrorCode::Io, "Cannot read the file: " + std::generic_category().message(cause) + ".", remedy,
            file.string()};
}

Error cannotWriteFile(const std::filesystem::path& file) {
    const int cause = errno;
    const char* remedy = cause == ENOSPC || cause == EDQUOT || cause == EFBIG
                             ? "Make room on the disk, or write to another."
                         : cause == ENOENT || cause == ENOTDIR ? "Check that its folder exists."
                         : cause == EISDIR                     ? "Name a file in it."
                         : cause == EPIPE                      ? "Check the program that reads from it."
                                          : "Check that its folder is writable, or choose another.";
    return {ErrorCode::Io, "Cannot write the file: " + std::generic_category().message(cause) + ".", remedy,
            file.string()};
}

} // namespace chunkscope
