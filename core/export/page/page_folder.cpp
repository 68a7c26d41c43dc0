#include "core/export/page/page_folder.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/export/page/page_frame.h"
#include "core/platform/files.h"

#include <fstream>
#include <random>
#include <set>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view indexName = "index.html";
/// Tells a corpus's pages from a single document's page that was saved into the same folder.
constexpr std::string_view pageEnding = ".page.html";
constexpr std::string_view stagingLock = "lock";
constexpr std::size_t longestStem = 60;

bool holdsReviewPage(const fs::path& file) {
    std::string start(200, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return isReviewPage(start);
}

void removeAbandonedStaging(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (const std::string name = entry.path().filename().string();
            name.starts_with(".chunkscope-") && name.ends_with(".part") && is_directory(entry.symlink_status()) &&
            FileLock::tryToTake(entry.path() / stagingLock))
            fs::remove_all(entry.path());
}

[[noreturn]] void refuse(const fs::path& folder, const std::error_code& cause) {
    throw Error(ErrorCode::Io, "Cannot write the folder of pages: " + cause.message() + ".",
                "Name a folder that is new, or that is writable and has room.", folder.string());
}

} // namespace

PageFolder::PageFolder(fs::path folder) try : folder_(std::move(folder)) {
    if (fs::exists(folder_ / indexName) && !holdsReviewPage(folder_ / indexName))
        throw Error(ErrorCode::Io, "The folder has an index.html that is not a review page.",
                    "Export to another folder.", folder_.string());
    madeFolder_ = fs::create_directory(folder_);
    staging_ = folder_ / (".chunkscope-" + std::to_string(std::random_device()()) + ".part");
    removeAbandonedStaging(folder_);
    fs::create_directory(staging_);
    lock_ = FileLock::tryToTake(staging_ / stagingLock);
} catch (const fs::filesystem_error& error) {
    refuse(error.path1(), error.code());
}

PageFolder::~PageFolder() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
    if (madeFolder_)
        fs::remove(folder_, ignored); // Only if it has stayed empty.
}

std::string PageFolder::add(std::string_view docId, std::string_view page) {
    std::string name;
    for (const char byte : docId.substr(docId.size() - std::min(docId.size(), longestStem))) {
        if (std::isalnum(byte, std::locale::classic()))
            name += byte;
        else if (!name.empty() && !name.ends_with('-'))
            name += '-';
    }
    name.append(name.empty() || name.ends_with('-') ? "" : "-").append(sha256(docId), 0, 12).append(pageEnding);
    writeFile(staging_ / name, page);
    return name;
}

void PageFolder::commit(std::string_view index) try {
    writeFile(staging_ / indexName, index);
    const auto namesIn = [](const fs::path& folder) {
        std::set<fs::path> names;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            if (entry.path().native().ends_with(pageEnding))
                names.insert(entry.path().filename());
        return names;
    };
    const std::set<fs::path> fresh = namesIn(staging_);
    for (const fs::path& name : fresh)
        fs::rename(staging_ / name, folder_ / name);
    fs::rename(staging_ / indexName, folder_ / indexName);
    // An old page may hold text that has since been withdrawn or masked.
    for (const fs::path& name : namesIn(folder_))
        if (!fresh.contains(name) && holdsReviewPage(folder_ / name))
            fs::remove(folder_ / name);
} catch (const fs::filesystem_error& error) {
    refuse(folder_, error.code());
}

} // namespace chunkscope
