#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

/// A reviewer's word on a chunk.
struct RecordVerdict {
    std::string verdict; ///< "accept", "flag", "exclude", or "" for a note alone
    std::string note;
    std::string author;
    /// The chunk has changed since the verdict was given.
    bool stale = false;

    friend bool operator==(const RecordVerdict&, const RecordVerdict&) = default;
};

/// The larger chunk that a search returns for a hit. Offsets are code points.
struct RecordParent {
    std::string id;
    std::string context;
    std::string text;
    std::size_t charStart = 0;
    std::size_t charEnd = 0;
    std::size_t tokenCount = 0;

    friend bool operator==(const RecordParent&, const RecordParent&) = default;
};

/// A chunk as it is exported; docs/records.md gives each field's meaning. Offsets are code points.
struct Record {
    std::string id;
    std::string docId;
    std::size_t index = 0;
    std::string text;
    std::string context;
    std::size_t charStart = 0;
    std::size_t charEnd = 0;
    std::size_t wordStart = 0;
    std::size_t wordEnd = 0;
    std::size_t size = 0;
    std::size_t shared = 0;
    std::string unit;
    std::size_t maxSize = 0;
    std::size_t overlap = 0;
    std::string tokenizer;
    std::size_t tokenCount = 0;
    std::string contentSha256;
    std::string rawSha256;
    std::string textSha256;
    std::string policy;
    std::string source;
    std::string docTitle;
    std::vector<std::string> section;
    std::optional<std::size_t> page;
    std::optional<std::size_t> pageEnd;
    std::size_t sourceStart = 0;
    std::size_t sourceEnd = 0;
    std::string contentType;
    std::string language;
    std::vector<std::string> findings;
    std::vector<RecordVerdict> review;
    std::map<std::string, std::string> metadata;
    std::string ingestedAt;
    /// None without a parent size.
    std::optional<RecordParent> parent;
    /// Empty unless the field `embedding` was asked for.
    std::vector<float> embedding;

    friend bool operator==(const Record&, const Record&) = default;
};

/// The names of a record's fields, in their usual order. `embedding` is not among them: it must be asked for.
const std::vector<std::string>& recordFields();

} // namespace chunkscope
