#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

// The files of a batch folder and of its generations. Failures are Errors that name the file.
namespace chunkscope::batch {

constexpr const char* chunksFile = "chunks.jsonl";
constexpr const char* manifestFile = "manifest.json";
/// A NumPy array of 32-bit floats, with a row for each line of `chunksFile`. Only if vectors were asked for.
constexpr const char* vectorsFile = "vectors.npy";
constexpr const char* textsFolder = "texts";
constexpr const char* reuseFolder = "reuse";
/// A line for each document that a later run may reuse: its id as JSON, a tab, and its Product.
constexpr const char* indexFile = "reuse/index.tsv";
/// The records of documents that repeat others, as they were before those repeats were marked or dropped.
constexpr const char* unmergedFile = "reuse/unmerged.jsonl";
/// A hash of the model and the bytes of a row; then for each row its `content_sha256` and the checksum of its bytes.
constexpr const char* vectorIndexFile = "reuse/vectors.tsv";
/// Holds what waits for its turn. A finished generation has none.
constexpr const char* spoolFolder = "spool";

std::filesystem::path textFile(const std::filesystem::path& generation, const std::string& textSha256);

Error cannotWrite(const std::filesystem::path& file, std::error_code cause);
/// The same, with the cause that `errno` holds.
Error cannotWrite(const std::filesystem::path& file);

/// Fewer bytes, or none, where the file does not have them.
std::string readSlice(const std::filesystem::path& file, std::uint64_t offset, std::uint64_t size);

/// For a file that need not survive a loss of power.
void writeScratch(const std::filesystem::path& file, std::string_view bytes);

/// Tells whether stored bytes are still the same.
std::uint64_t checksumOf(std::string_view bytes);

} // namespace chunkscope::batch
