#include "core/platform/files.h"

#include "core/platform/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <utility>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view partPrefix = ".chunkscope-";
constexpr std::string_view partEnding = ".part";

std::string linkToDescriptor(int number) {
    return "/proc/self/fd/" + std::to_string(number);
}

bool hasNoName(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 && status.st_nlink == 0;
}

/// Opens a file that has no name until it is whole, so that a killed process leaves nothing behind. Some disks, such
/// as network shares, have no such files: there it is called `part` from the start. It is locked while it is open.
Descriptor openPart(const fs::path& part) {
    if (Descriptor unnamed(open(part.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
        unnamed && access(linkToDescriptor(unnamed.get()).c_str(), F_OK) == 0) {
        flock(unnamed.get(), LOCK_EX);
        return unnamed;
    }
    for (;;) {
        Descriptor named(open(part.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
        // Before it was locked, another process may have taken it for abandoned.
        if (!named || flock(named.get(), LOCK_EX) != 0 || !hasNoName(named.get()))
            return named;
    }
}

/// Removes the parts that killed processes have left in a folder: those that nobody has locked. Each folder is looked
/// through once, since thousands of files may be written to it.
void removeAbandonedParts(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> visited;
    if (const std::scoped_lock lock(mutex); !visited.insert(folder).second)
        return;
    std::error_code error;
    for (fs::directory_iterator it(folder, error); !error && it != end(it); it.increment(error)) {
        const std::string name = it->path().filename().string();
        if (!name.starts_with(partPrefix) || !name.ends_with(partEnding))
            continue;
        const Descriptor part(open(it->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
        if (part && flock(part.get(), LOCK_EX | LOCK_NB) == 0)
            std::remove(it->path().c_str());
    }
}

fs::path userFolder(const char* variable, const char* underHome) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0')
        return fs::path(folder) / "chunkscope";
    const char* home = std::getenv("HOME");
    return (home != nullptr ? fs::path(home) : fs::temp_directory_path()) / underHome / "chunkscope";
}

} // namespace

std::string readFile(const fs::path& file, std::size_t maxMib) {
    const auto checkSize = [&](std::uintmax_t size) {
        if (size > maxMib << 20U)
            throw limitError("The file", maxMib, "MiB", "max-file-mib").in(file.string());
    };
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rbe"));
    if (!stream)
        throw cannotReadFile(file);

    std::string bytes;
    std::error_code noSize;
    if (const auto size = fs::file_size(file, noSize); !noSize) {
        checkSize(size);
        bytes.reserve(size);
    }
    std::array<char, 65536> buffer{};
    while (const std::size_t got = std::fread(buffer.data(), 1, buffer.size(), stream.get())) {
        checkSize(bytes.size() + got);
        bytes.append(buffer.data(), got);
    }
    if (std::ferror(stream.get()) != 0)
        throw cannotReadFile(file);
    return bytes;
}

AtomicFile::AtomicFile(fs::path target) : target_(std::move(target)) {
    std::error_code ignored;
    const fs::file_status status = fs::status(target_, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        stream_ = std::fopen(target_.c_str(), "wbe");
    } else {
        if (fs::exists(status) && fs::is_symlink(target_, ignored))
            target_ = fs::canonical(target_);
        const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
        removeAbandonedParts(folder);
        temporary_ = folder / std::string(partPrefix).append(std::to_string(std::random_device()())).append(partEnding);
        Descriptor part = openPart(temporary_);
        if (!part)
            fail();
        if (fs::exists(status))
            fchmod(part.get(), static_cast<mode_t>(status.permissions()));
        stream_ = fdopen(part.release(), "wb");
    }
    if (stream_ == nullptr)
        fail();
}

AtomicFile::~AtomicFile() {
    if (stream_ != nullptr)
        std::fclose(stream_);
    if (!temporary_.empty())
        std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size())
        fail();
}

void AtomicFile::commit() {
    if (std::fflush(stream_) != 0)
        fail();
    if (!temporary_.empty()) {
        const int part = fileno(stream_);
        if (fsync(part) != 0)
            fail();
        // A link cannot replace a file, so the part gets a name of its own first.
        if (hasNoName(part) &&
            linkat(AT_FDCWD, linkToDescriptor(part).c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0)
            fail();
        if (std::rename(temporary_.c_str(), target_.c_str()) != 0)
            fail();
        temporary_.clear();
    }
    if (std::fclose(std::exchange(stream_, nullptr)) != 0)
        fail();
}

void AtomicFile::fail() const {
    throw cannotWriteFile(target_);
}

void writeFile(const fs::path& file, std::string_view bytes) {
    AtomicFile output(file);
    output.write(bytes);
    output.commit();
}

fs::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

fs::path configFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

} // namespace chunkscope
