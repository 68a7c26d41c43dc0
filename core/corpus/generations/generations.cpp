#include "core/corpus/generations/generations.h"

#include "core/corpus/folder.h"
#include "core/corpus/generations/manifest.h"
#include "core/corpus/generations/storage.h"

#include <fmt/core.h>

#include <charconv>

namespace chunkscope::batch {

namespace fs = std::filesystem;

namespace {

/// 0 for what is not a generation.
std::size_t numberOf(const fs::path& generation) {
    const std::string name = generation.filename().string();
    std::size_t number = 0;
    const char* const end = name.data() + name.size();
    return std::from_chars(name.data(), end, number).ptr == end ? number : 0;
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw cannotWrite(folder, error);
}

} // namespace

Generations::Generations(fs::path out) : out_(std::move(out)) {
    makeFolder(out_);
    checkOwnership();
    lock();
    if (const int format = current().empty() ? 0 : manifestFormat(current() / manifestFile); format > batchFormat)
        throw Error(ErrorCode::Unsupported,
                    fmt::format("The batch has format {}, and this version writes {}.", format, batchFormat),
                    "Use a newer Chunkscope, or another folder.", out_.string());
    sweep();
}

Generations::~Generations() {
    sweep();
}

void Generations::checkOwnership() const {
    std::error_code ignored;
    const auto isThere = [&](const char* name) { return fs::exists(fs::symlink_status(out_ / name, ignored)); };
    const auto refuse = [&](const char* name) {
        return Error(ErrorCode::Io, fmt::format("\"{}\" in this folder is not as a batch leaves it.", name),
                     "Move it away, or write to another folder. Copy a batch folder with its links, as cp -a does.",
                     out_.string());
    };
    if (isThere(batchGenerationsFolder) && !isThere(batchLockFile))
        throw refuse(batchGenerationsFolder);
    for (const char* name : {"current", "previous"})
        if (isThere(name) && numberOf(fs::read_symlink(out_ / name, ignored)) == 0)
            throw refuse(name);
}

void Generations::lock() {
    lock_ = FileLock::tryToTake(out_ / batchLockFile);
    if (!lock_)
        throw Error(ErrorCode::Io, "Another batch is writing to this folder.",
                    "Wait for it, or write to another folder.", out_.string());
}

fs::path Generations::linked(const char* link) const {
    std::error_code ignored;
    const fs::path target = fs::read_symlink(out_ / link, ignored);
    const fs::path generation = out_ / batchGenerationsFolder / target.filename();
    return !target.empty() && fs::is_directory(generation, ignored) ? generation : fs::path();
}

fs::path Generations::begin() {
    std::size_t number = 0;
    fs::path generation;
    std::error_code ignored;
    // A link whose generation was deleted must not come to name one that is still being written.
    for (const char* name : {"current", "previous"})
        number = std::max(number, numberOf(fs::read_symlink(out_ / name, ignored)));
    do
        generation = out_ / batchGenerationsFolder / fmt::format("{:06}", ++number);
    while (fs::exists(generation, ignored));
    for (const char* folder : {textsFolder, reuseFolder, spoolFolder})
        makeFolder(generation / folder);
    return generation;
}

void Generations::link(const char* name, const fs::path& generation) {
    const fs::path staged = out_ / batchGenerationsFolder / "link";
    std::error_code error;
    fs::remove(staged, error);
    fs::create_directory_symlink(batchGenerationsFolder / generation.filename(), staged, error);
    if (!error)
        fs::rename(staged, out_ / name, error);
    if (error)
        throw cannotWrite(out_ / name, error);
}

void Generations::publish(const fs::path& generation) {
    for (const fs::path& folder : {generation / textsFolder, generation / reuseFolder, generation, generation / ".."})
        syncFolder(folder);
    if (const fs::path before = current(); !before.empty())
        link("previous", before);
    link("current", generation);
    syncFolder(out_);
}

void Generations::sweep() const {
    std::error_code error;
    std::vector<fs::path> unlinked;
    for (fs::directory_iterator it(out_ / batchGenerationsFolder, error); !error && it != end(it); it.increment(error))
        if (numberOf(*it) != 0 && it->path() != current() && it->path() != previous())
            unlinked.push_back(*it);
    for (const fs::path& generation : unlinked)
        fs::remove_all(generation, error);
}

} // namespace chunkscope::batch
