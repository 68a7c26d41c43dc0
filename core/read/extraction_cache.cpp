#include "core/read/extraction_cache.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/platform/files.h"
#include "core/read/reader_version.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

/// Enters every key, so that entries of another layout are never opened.
constexpr std::string_view entryLayout = "3";

/// An entry is its fields in this order and in the machine's byte order, then a checksum.
template <class Stream, class MaybeConstDocument>
void transfer(Stream& stream, MaybeConstDocument& document) {
    stream.text(document.text);
    stream.text(document.title);
    stream.list(document.warnings, [&](auto& warning) { stream.text(warning); });
    stream.list(document.pageStarts, [&](auto& start) { stream.values(start); });
    stream.list(document.blocks, [&](auto& block) { stream.values(block.span, block.kind, block.level); });
    stream.list(document.boxes,
                [&](auto& box) { stream.values(box.span, box.page, box.left, box.top, box.right, box.bottom); });
    stream.list(document.inlineFurniture, [&](auto& span) { stream.values(span); });
    stream.text(document.codeLanguage);
    stream.list(document.recognizedPages, [&](auto& page) { stream.values(page); });
    stream.list(document.unreadPictures, [&](auto& picture) {
        stream.values(picture.page, picture.left, picture.top, picture.right, picture.bottom);
    });
}

struct EntryWriter {
    std::string bytes;

    template <class... T>
    void values(const T&... value) {
        (bytes.append(reinterpret_cast<const char*>(&value), sizeof value), ...);
    }

    void text(const std::string& value) {
        values(value.size());
        bytes += value;
    }

    template <class T, class Each>
    void list(const std::vector<T>& items, const Each& each) {
        values(items.size());
        std::for_each(items.begin(), items.end(), each);
    }
};

struct EntryReader {
    std::string_view rest;
    bool failed = false;

    void take(void* target, std::size_t size) {
        failed = failed || size > rest.size();
        if (failed)
            return;
        std::memcpy(target, rest.data(), size);
        rest.remove_prefix(size);
    }

    template <class... T>
    void values(T&... value) {
        (take(&value, sizeof value), ...);
    }

    std::size_t count() {
        std::size_t size = 0;
        values(size);
        failed = failed || size > rest.size();
        return failed ? 0 : size;
    }

    void text(std::string& value) {
        value.resize(count());
        take(value.data(), value.size());
    }

    template <class T, class Each>
    void list(std::vector<T>& items, const Each& each) {
        items.resize(count());
        std::for_each(items.begin(), items.end(), each);
    }
};

std::string checksum(std::string_view content) {
    EntryWriter writer;
    writer.values(XXH3_64bits(content.data(), content.size()));
    return writer.bytes;
}

struct Entry {
    fs::path file;
    std::uintmax_t size = 0;
    fs::file_time_type used;
};

std::vector<Entry> entries() {
    std::vector<Entry> found;
    std::error_code error;
    for (fs::directory_iterator it(extractionCacheFolder(), error); !error && it != fs::directory_iterator();
         it.increment(error)) {
        std::error_code gone;
        const std::uintmax_t size = it->file_size(gone);
        if (!gone)
            found.push_back({it->path(), size, it->last_write_time(gone)});
    }
    return found;
}

void shrinkTo(std::uintmax_t bound) {
    std::vector<Entry> all = entries();
    std::sort(all.begin(), all.end(), [](const Entry& a, const Entry& b) { return a.used > b.used; });
    std::uintmax_t total = 0;
    std::error_code ignored;
    for (const Entry& entry : all) {
        total += entry.size;
        if (total > bound || bound == 0)
            fs::remove(entry.file, ignored);
    }
}

void markUsed(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

} // namespace

std::string documentToBytes(const Document& document) {
    EntryWriter writer;
    transfer(writer, document);
    return std::move(writer.bytes);
}

std::optional<Document> documentFromBytes(std::string_view bytes) {
    Document document;
    EntryReader reader{bytes};
    transfer(reader, document);
    if (reader.failed || !reader.rest.empty())
        return std::nullopt;
    return document;
}

fs::path extractionCacheFolder() {
    return cacheFolder() / "extractions";
}

std::string extractionKey(std::string_view bytes, std::string_view settings) {
    return sha256(joined({sha256(bytes), std::string(entryLayout), std::string(version()),
                          std::to_string(extractionVersion), std::string(settings)},
                         " "));
}

std::optional<Document> loadExtraction(const std::string& key) {
    const fs::path file = extractionCacheFolder() / key;
    std::string bytes;
    try {
        bytes = readFile(file, extractionCacheBound >> 20U);
    } catch (const Error&) {
        return std::nullopt;
    }
    const std::string_view content(bytes.data(), bytes.size() - std::min(bytes.size(), sizeof(XXH64_hash_t)));
    if (!bytes.ends_with(checksum(content)))
        return std::nullopt;
    std::optional<Document> document = documentFromBytes(content);
    if (document)
        markUsed(file);
    return document;
}

void storeExtraction(const std::string& key, const Document& document, std::uintmax_t bound) {
    std::string bytes = documentToBytes(document);
    bytes += checksum(bytes);
    if (bytes.size() > bound)
        return;
    std::error_code error;
    fs::create_directories(extractionCacheFolder(), error);
    fs::permissions(extractionCacheFolder(), fs::perms::owner_all, error);
    if (error)
        return;
    const fs::path file = extractionCacheFolder() / key;
    try {
        writeFile(file, bytes);
    } catch (const Error&) {
        return;
    }
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, error);
    markUsed(file);
    shrinkTo(bound);
}

std::uintmax_t extractionCacheSize() {
    std::uintmax_t total = 0;
    for (const Entry& entry : entries())
        total += entry.size;
    return total;
}

void clearExtractionCache() {
    shrinkTo(0);
}

} // namespace chunkscope
