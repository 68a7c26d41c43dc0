#include "core/platform/files.h"

#include "core/base/error.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <random>
#include <utility>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

std::string systemCause() {
    return std::generic_category().message(errno);
}

fs::path userFolder(const char* variable, const char* underHome) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0')
        return fs::path(folder) / "chunkscope";
    const char* home = std::getenv("HOME");
    return (home != nullptr ? fs::path(home) : fs::temp_directory_path()) / underHome / "chunkscope";
}

} // namespace

std::string readFile(const fs::path& file, std::size_t maxMib) {
    const auto unreadable = [&] {
        return Error(ErrorCode::Io, "Cannot read the file: " + systemCause() + ".",
                     "Check its name and its permissions.", file.string());
    };
    const auto checkSize = [&](std::uintmax_t size) {
        if (size > maxMib << 20U)
            throw limitError("The file", maxMib, "MiB", "max-file-mib").in(file.string());
    };
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rbe"));
    if (!stream)
        throw unreadable();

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
        throw unreadable();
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
        temporary_ = target_.parent_path() / (".chunkscope-" + std::to_string(std::random_device()()) + ".part");
        stream_ = std::fopen(temporary_.c_str(), "wbxe");
        if (stream_ != nullptr && fs::exists(status))
            fs::permissions(temporary_, status.permissions(), ignored);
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
    if (std::fflush(stream_) != 0 || (!temporary_.empty() && fsync(fileno(stream_)) != 0))
        fail();
    if (std::fclose(std::exchange(stream_, nullptr)) != 0)
        fail();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0)
        fail();
    temporary_.clear();
}

void AtomicFile::fail() const {
    throw Error(ErrorCode::Io, "Cannot write the file: " + systemCause() + ".",
                "Check that its folder exists, is writable and has room.", target_.string());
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
