#pragma once

#include "core/export/report/report.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope::batch {

/// What a generation needs to know of a chunk without parsing its record.
struct ChunkPrint {
    /// Fingerprint::exact
    std::array<std::uint64_t, 2> hash{};
    std::size_t tokens = 0;
};

struct ModelHash {
    std::string name;
    std::string sha256;
};
/// By the option that names the model.
using ModelHashes = std::map<std::string, ModelHash>;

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
    /// As `problemsJson` writes them. Being a near copy is not among them, since that depends on the other documents.
    std::string problems = "[]";
    TextSketch sketch;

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
        /// The local models that shaped the records.
        ModelHashes models;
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
std::string toJson(const Product& product);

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
    /// The options in which its recipe differs from the batch's.
    std::map<std::string, std::string> settings;
    /// The names of the problems that the user has answered with "It is fine".
    std::vector<std::string> acceptedProblems;
    /// The earlier generation has the document under other masking rules.
    bool maskingChanged = false;
    Product product;
    /// The file that `product.place` is in.
    std::filesystem::path records;
    /// That file is in the spool, and holds nothing else.
    bool spooled = false;
};

} // namespace chunkscope::batch
