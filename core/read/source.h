#pragma once

#include "core/platform/files.h"

#include <filesystem>
#include <string>

namespace chunkscope {

/// A document's bytes, and what it is called.
struct Source {
    /// The file's name without its folder, as valid UTF-8. Its ending helps to choose the reader.
    std::string name;
    std::string bytes;
    /// Empty for text that was typed, piped or attached to a mail.
    std::filesystem::path path;

    /// How messages name it.
    std::string label() const { return path.empty() ? name : path.string(); }
};

/// Reads a file; "-" is standard input.
Source loadSource(const std::filesystem::path& file, std::size_t maxMib = defaultMaxFileMib);

} // namespace chunkscope
