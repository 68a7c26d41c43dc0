#pragma once

#include <filesystem>
#include <string_view>

namespace chunkscope {

/// A file's bytes, read-only, which the system loads as they are touched and shares between processes. They start at a
/// page boundary. The file may be replaced or removed meanwhile, but not shortened.
class MappedFile {
public:
    /// Throws an Error that names the file.
    explicit MappedFile(const std::filesystem::path& file);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

} // namespace chunkscope
