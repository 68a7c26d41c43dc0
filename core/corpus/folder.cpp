#include "core/corpus/folder.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/platform/system.h"

#include <algorithm>
#include <deque>
#include <set>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

bool matchesAny(const std::vector<std::string>& patterns, const FolderEntry& entry) {
    return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
        return matchesShellPattern(pattern, entry.docId) ||
               matchesShellPattern(pattern, entry.path.filename().string());
    });
}

bool isBatchOutput(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / batchLockFile, ignored) && fs::is_directory(folder / batchGenerationsFolder, ignored);
}

std::vector<FolderEntry> childrenOf(const FolderEntry& folder, std::error_code& error) {
    std::vector<FolderEntry> children;
    for (fs::directory_iterator it(folder.path, error); !error && it != fs::directory_iterator(); it.increment(error))
        if (const std::string name = validUtf8(it->path().filename().string()); !name.starts_with('.'))
            children.push_back({it->path(), folder.docId.empty() ? name : folder.docId + "/" + name});
    std::sort(children.begin(), children.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
    return children;
}

} // namespace

std::vector<FolderEntry> filesIn(const fs::path& folder, const FolderOptions& options, const Work& work) {
    std::error_code ignored;
    std::set<fs::path> entered;
    if (!options.skip.empty())
        entered.insert(fs::weakly_canonical(options.skip, ignored));
    std::vector<FolderEntry> files;
    std::deque<FolderEntry> waiting{{folder, ""}};
    while (!waiting.empty()) {
        work.throwIfStopped();
        const FolderEntry current = std::move(waiting.front());
        waiting.pop_front();
        if (!entered.insert(fs::weakly_canonical(current.path, ignored)).second)
            continue;
        if (!current.docId.empty() && isBatchOutput(current.path))
            continue;
        std::error_code error;
        for (FolderEntry& child : childrenOf(current, error)) {
            const fs::file_status status = fs::status(child.path, ignored);
            if (matchesAny(options.exclude, child) || fs::is_other(status))
                continue;
            // Real folders go first, so that a file's id does not change when somebody adds a link to its folder.
            if (fs::is_directory(status))
                waiting.insert(fs::is_symlink(child.path, ignored) ? waiting.end() : waiting.begin(), std::move(child));
            else if (options.include.empty() || matchesAny(options.include, child))
                files.push_back(std::move(child));
        }
        if (error && current.docId.empty())
            throw Error(ErrorCode::Io, "Cannot list the folder: " + error.message() + ".",
                        "Check its name and its permissions.", folder.string());
        if (error)
            files.push_back(current);
    }
    std::stable_sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.docId < b.docId; });
    return files;
}

FolderListing documentsIn(const fs::path& folder, const FolderOptions& options, const Work& work) {
    FolderListing listing;
    for (FolderEntry& file : filesIn(folder, options, work)) {
        work.throwIfStopped();
        if (const std::optional<OwnKind> kind = ownKindOf(file.path))
            listing.ownFiles.push_back({std::move(file.docId), *kind});
        else
            listing.documents.push_back(std::move(file));
    }
    return listing;
}

} // namespace chunkscope
