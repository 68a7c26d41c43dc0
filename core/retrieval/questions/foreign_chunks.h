#pragma once

#include "core/retrieval/questions/evidence.h"

namespace chunkscope {

/// A chunk that another tool made.
struct ForeignChunk {
    std::string text;
    /// Embedded before the text, as in our own records. May be empty.
    std::string context;
    /// Its `doc_id`, or else the `source` of its metadata. May be empty.
    std::string document;
    /// In its file, from 1.
    std::size_t line = 0;
};

/// JSON Lines with `text` or `page_content`. Throws an Error with the file, the line and the cause.
std::vector<ForeignChunk> loadForeignChunks(const std::filesystem::path& file);

/// Where such chunks lie in our cleaned texts.
struct Alignment {
    struct Placed {
        Span span;
        /// Indexes the foreign chunks.
        std::size_t chunk = 0;

        friend auto operator<=>(const Placed&, const Placed&) = default;
    };
    struct InDocument {
        /// In the order of the text.
        std::vector<Placed> placed;
        /// The stretches with a letter or a digit that no chunk holds, in order.
        std::vector<Span> lost;
    };

    std::vector<InDocument> documents;
    /// The chunks that are in no document.
    std::vector<std::size_t> strays;
    /// How many of the placed ones have words that the text lacks, or lack some that it has.
    std::size_t altered = 0;
};

/// The other tool may have read and cleaned the documents differently. Where a text repeats itself, a chunk is taken to
/// follow the one before it in the file.
Alignment alignChunks(const std::vector<ForeignChunk>& chunks, const std::vector<EvidenceSource>& documents,
                      const Work& work = {});

} // namespace chunkscope
