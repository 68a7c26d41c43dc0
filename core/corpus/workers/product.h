#pragma once

#include "core/export/report/report.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope::batch {

/// All that a worker is told about a document, beside its bytes.
struct Task {
    std::string name;
    std::string docId;
    /// As JSON, without the options that no record depends on.
    std::string recipe;
    std::map<std::string, std::string> metadata;
    std::string reviewHash;
    bool useEndpoint = false;

    /// These are in no key. The review is a project's JSON, which has more than shapes records.
    std::string review;
    std::string password;
    bool cache = true;
};

/// What a generation needs to know of a chunk without parsing its record.
struct ChunkPrint {
    /// Fingerprint::exact
    std::array<std::uint64_t, 2> hash{};
    std::size_t tokens = 0;
};

/// What came of reading a document, apart from its records and its text.
struct Product {
    Status status = Status::Failed;
    std::string reason;
    std::string textSha256;
    std::vector<std::string> warnings;
    std::map<std::string, std::size_t> masked;
    std::map<std::string, std::string> wordLists;
    /// One for each record.
    std::vector<ChunkPrint> prints;
    std::size_t dropped = 0;
    std::size_t excluded = 0;

    /// What it was made from. The worker leaves this empty.
    struct Origin {
        /// A hash of all that shapes the records, but for the word lists: only reading tells which are used.
        std::string key;
        std::string rawSha256;
        std::string version;
        /// As JSON that may be shown.
        std::string recipe;
        std::string maskingHash;
        std::string reviewHash;
    } origin;

    /// Where its records are, in a generation.
    struct Place {
        bool unmerged = false;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::uint64_t checksum = 0;
        std::uint64_t textChecksum = 0;
    } place;
};

/// On one line.
std::string toJson(const Task& task);
std::string toJson(const Product& product);

Task taskFromJson(std::string_view json);
/// None if it is damaged.
std::optional<Product> productFromJson(std::string_view json);

/// A document's part in a new generation.
struct Outcome {
    /// Of this run. If the chunks are kept, the product is that of an earlier one.
    Status status = Status::Failed;
    std::string reason;
    std::string rawSha256;
    bool reused = false;
    bool kept = false;
    std::vector<std::string> warnings;
    /// The earlier generation has the document under other masking rules.
    bool maskingChanged = false;
    Product product;
    /// The file that `product.place` is in.
    std::filesystem::path records;
    /// That file is in the spool, and holds nothing else.
    bool spooled = false;
};

} // namespace chunkscope::batch
