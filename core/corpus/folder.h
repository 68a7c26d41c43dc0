#pragma once

#include "core/base/work.h"

#include <filesystem>
#include <string>
#include <vector>

namespace chunkscope {

struct FolderEntry {
    std::filesystem::path path;
    /// The path from the folder, with `/`, as valid UTF-8.
    std::string docId;
};

struct FolderOptions {
    /// Shell patterns for a file's relative path or its name. With none to include, all files are.
    std::vector<std::string> include;
    /// These also leave out whole folders.
    std::vector<std::string> exclude;
    /// A folder that is never entered, such as a batch's own output.
    std::filesystem::path skip;
};

/// The files under a folder, in the byte order of their ids. Hidden files, hidden folders and batch folders are left
/// out. Links are followed, and no folder is entered twice. A broken link and a folder that cannot be listed are among
/// the entries, so that reading them fails in the open.
std::vector<FolderEntry> filesIn(const std::filesystem::path& folder, const FolderOptions& options = {},
                                 const Work& work = {});

} // namespace chunkscope
