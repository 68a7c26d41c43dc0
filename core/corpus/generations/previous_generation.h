#pragma once

#include "core/corpus/generations/product.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace chunkscope::batch {

/// What the current generation can hand on to the next. What is missing or damaged there is simply not offered.
/// Safe to use from several threads.
class PreviousGeneration {
public:
    /// An empty path is no generation.
    explicit PreviousGeneration(std::filesystem::path generation);

    std::vector<std::string> idsStartingWith(const std::string& prefix) const;
    bool has(const std::string& docId) const { return lines_.contains(docId); }
    std::size_t size() const { return lines_.size(); }

    std::optional<Product> productOf(const std::string& docId) const;
    std::filesystem::path recordsFileOf(const Product& product) const;

    /// Checks the product's records and text, and links the text into `generation`. Gives the records, if both are
    /// as they were written.
    std::optional<std::string> handOn(const Product& product, const std::filesystem::path& generation) const;

private:
    struct Line {
        std::uint64_t offset;
        std::uint64_t size;
    };

    std::filesystem::path generation_;
    std::map<std::string, Line> lines_;
};

/// The line of `indexFile` that PreviousGeneration reads.
std::string indexLine(const std::string& docId, const Product* product);

} // namespace chunkscope::batch
