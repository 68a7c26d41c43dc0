#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace chunkscope {

/// A file or folder that a self-contained package carries, such as "tessdata". None if there is no such thing, as in a
/// build from source, which relies on the system's data. For the program `bin/chunkscope` it is under
/// `share/chunkscope`, and for a shared library such as Python's module it is under `share` in the library's folder.
std::optional<std::filesystem::path> bundledData(std::string_view name);

} // namespace chunkscope
