#pragma once

#include "core/base/work.h"
#include "core/platform/descriptor.h"

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace chunkscope {

/// A download that an interruption does not lose. Its bytes gather in a file that outlives this object and the process,
/// and that `commit` renames once it is whole. Failures are Errors that name the file.
class PartialFile {
public:
    /// Opens the file, or makes it. While another process or thread has it open, this waits; it may throw Cancelled.
    /// The other may have finished the download meanwhile, so look for the target again afterwards.
    explicit PartialFile(std::filesystem::path file, const Work& work = {});
    /// Removes the file if it is empty.
    ~PartialFile();
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;

    const std::filesystem::path& path() const { return file_; }
    /// The bytes that it holds, those of earlier attempts included.
    std::uint64_t size() const;

    void append(std::string_view bytes);
    /// Empties it, for a server that cannot resume or for bytes that prove wrong.
    void restart();
    /// Makes the bytes survive a loss of power, and gives the file its final name, on the same disk.
    void commit(const std::filesystem::path& target);

private:
    std::filesystem::path file_;
    Descriptor descriptor_;
};

} // namespace chunkscope
