#pragma once

#include "core/text/document.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Documents that were slow to extract, kept in a folder under cacheFolder() that only the user can enter. Any number
// of threads and processes may use it at once. Nothing here throws: a cache that does not work only costs time.
namespace chunkscope {

constexpr std::uintmax_t extractionCacheBound = 512U << 20U;

/// Every field but `format`, in a layout that only this build on this machine reads back.
std::string documentToBytes(const Document& document);
/// None if the bytes are cut short or too long.
std::optional<Document> documentFromBytes(std::string_view bytes);

/// It may not exist yet.
std::filesystem::path extractionCacheFolder();

/// The name of an entry. `settings` holds all that shapes the result beside extractionVersion: the reader's options and
/// libraries.
std::string extractionKey(std::string_view bytes, std::string_view settings);

/// None if there is no such entry, or if it is damaged.
std::optional<Document> loadExtraction(const std::string& key);

/// Then removes the entries that were used longest ago, until all fit in `bound` bytes.
void storeExtraction(const std::string& key, const Document& document, std::uintmax_t bound = extractionCacheBound);

/// The bytes that all entries take.
std::uintmax_t extractionCacheSize();

/// Removes all entries.
void clearExtractionCache();

} // namespace chunkscope
