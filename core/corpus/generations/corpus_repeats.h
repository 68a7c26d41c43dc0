#pragma once

#include "core/analyze/duplicates.h"
#include "core/corpus/generations/product.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace chunkscope::batch {

/// Finds the chunks that repeat one of an earlier document. Exact repeats are always found, at about 50 bytes a chunk.
/// Near ones take much more, and are looked for only where they are to be dropped.
class CorpusRepeats {
public:
    struct Merged {
        /// None if nothing changed.
        std::optional<std::string> records;
        std::size_t chunks = 0;
        std::size_t tokens = 0;
        std::size_t dropped = 0;
        /// For each earlier document, by its number, how many chunks repeat one of it.
        std::map<std::size_t, std::size_t> repeats;
    };

    explicit CorpusRepeats(const DedupeOptions& options);

    /// Marks or drops the repeats among the next document's records. Documents are numbered from 0.
    Merged merge(std::string_view records, const std::vector<ChunkPrint>& prints);

private:
    struct Hash {
        std::size_t operator()(const std::array<std::uint64_t, 2>& hash) const noexcept { return hash[0]; }
    };

    /// Its `index` is a document's number.
    std::optional<Twin> twinOf(std::string_view line, const ChunkPrint& print);

    Dedupe mode_;
    std::uint32_t document_ = 0;
    std::unordered_map<std::array<std::uint64_t, 2>, std::uint32_t, Hash> firstDocuments_;
    DuplicateFinder near_;
    /// For each text that `near_` was given.
    std::vector<std::uint32_t> nearDocuments_;
};

} // namespace chunkscope::batch
