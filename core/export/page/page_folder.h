#pragma once

#include "core/platform/folders.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace chunkscope {

/// A folder of review pages. They are gathered out of sight, and `commit` puts them in the place of the pages of an
/// earlier export. Other files in the folder are never touched. Failures are Errors.
class PageFolder {
public:
    /// Refuses a folder whose `index.html` is not a review page.
    explicit PageFolder(std::filesystem::path folder);
    ~PageFolder();
    PageFolder(const PageFolder&) = delete;
    PageFolder& operator=(const PageFolder&) = delete;

    /// Gives the file's name, which is safe in an address and on any file system.
    std::string add(std::string_view docId, std::string_view page);
    void commit(std::string_view index);

private:
    std::filesystem::path folder_;
    std::filesystem::path staging_;
    /// Tells the staging folder from one that a killed export has left.
    std::optional<FileLock> lock_;
    bool madeFolder_ = false;
};

} // namespace chunkscope
