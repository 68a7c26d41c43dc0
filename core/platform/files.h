#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

// Failures are Errors that name the file.
namespace chunkscope {

constexpr std::size_t defaultMaxFileMib = 512;

/// All bytes of a file, or of a pipe.
std::string readFile(const std::filesystem::path& file, std::size_t maxMib = defaultMaxFileMib);

/// A file that appears whole or not at all: bytes go to a neighbour, which `commit` syncs and renames. Without a
/// commit the target is untouched. A target that is a device or a pipe is written directly.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path target);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::FILE* stream_ = nullptr;
};

/// Writes a file whole or not at all.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

/// Our folders under the user's XDG cache and configuration folders. They may not exist yet.
std::filesystem::path cacheFolder();
std::filesystem::path configFolder();

} // namespace chunkscope
