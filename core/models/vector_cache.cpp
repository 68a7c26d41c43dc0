#include "core/models/vector_cache.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/platform/files.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t maxRecentBytes = std::size_t{128} << 20U;
constexpr std::size_t modelDigits = 16;

fs::path rootFolder() {
    return cacheFolder() / "embeddings";
}

/// A file holds the numbers as they are in memory, and then their checksum.
std::string encoded(const Embedding& vector) {
    const std::size_t size = vector.size() * sizeof(float);
    const XXH64_hash_t checksum = XXH3_64bits(vector.data(), size);
    std::string bytes(size + sizeof checksum, '\0');
    std::memcpy(bytes.data(), vector.data(), size);
    std::memcpy(bytes.data() + size, &checksum, sizeof checksum);
    return bytes;
}

std::optional<Embedding> load(const fs::path& file) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored))
        return std::nullopt;
    try {
        const std::string bytes = readFile(file, 1);
        if (bytes.size() < sizeof(XXH64_hash_t) + sizeof(float))
            return std::nullopt;
        Embedding vector((bytes.size() - sizeof(XXH64_hash_t)) / sizeof(float));
        std::memcpy(vector.data(), bytes.data(), vector.size() * sizeof(float));
        return encoded(vector) == bytes ? std::optional(std::move(vector)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void shrinkTo(std::uintmax_t bound) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code error;
    std::error_code ignored;
    for (fs::recursive_directory_iterator at(rootFolder(), error), end; !error && at != end; at.increment(error))
        if (at->is_regular_file(ignored))
            files.emplace_back(at->last_write_time(ignored), at->path());
    std::sort(files.rbegin(), files.rend());
    std::uintmax_t total = 0;
    for (const auto& [written, file] : files) {
        const std::uintmax_t size = fs::file_size(file, error);
        total += error ? 0 : size;
        if (total > bound)
            fs::remove(file, ignored);
    }
}

} // namespace

VectorCache::VectorCache(std::string_view model, bool onDisk, std::uintmax_t bound)
    : folder_(onDisk ? rootFolder() / sha256(model).substr(0, modelDigits) : fs::path()), bound_(bound) {}

std::optional<Embedding> VectorCache::find(const std::string& hash) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto found = recent_.find(hash); found != recent_.end())
            return found->second;
    }
    std::optional<Embedding> vector = folder_.empty() ? std::nullopt : load(folder_ / hash);
    if (vector)
        remember(hash, *vector);
    return vector;
}

void VectorCache::store(const std::string& hash, const Embedding& vector) {
    remember(hash, vector);
    if (folder_.empty())
        return;
    std::call_once(prepared_, shrinkTo, bound_);
    // Much of a text can be told from its vector.
    if (std::error_code ignored; fs::create_directories(folder_, ignored))
        fs::permissions(folder_, fs::perms::owner_all, ignored);
    // The checksum tells a file that is not whole, at far less cost than syncing each.
    std::ofstream(folder_ / hash, std::ios::binary) << encoded(vector);
}

void VectorCache::remember(const std::string& hash, const Embedding& vector) {
    const std::lock_guard lock(mutex_);
    // Without the disk behind it, the memory has to hold as much as the disk would.
    if (recentBytes_ > (folder_.empty() ? bound_ : maxRecentBytes)) {
        recent_.clear();
        recentBytes_ = 0;
    }
    recent_[hash] = vector;
    recentBytes_ += vector.size() * sizeof(float);
}

void VectorCache::clear() {
    const std::lock_guard lock(mutex_);
    recent_.clear();
    recentBytes_ = 0;
    if (std::error_code ignored; !folder_.empty())
        fs::remove_all(folder_, ignored);
}

void clearVectorCache() {
    std::error_code ignored;
    fs::remove_all(rootFolder(), ignored);
}

} // namespace chunkscope
