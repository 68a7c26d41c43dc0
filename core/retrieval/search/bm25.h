#pragma once

#include "core/chunk/chunk.h"
#include "core/retrieval/search/ranking.h"
#include "core/retrieval/search/word_index.h"

namespace chunkscope {

/// Okapi BM25 over chunks with their contexts, with k1 = 1.2 and b = 0.75. Only the terms that are asked for are
/// counted, so making one for a new chunk set reads no text. A word that is cut belongs to the chunk that has its
/// start. One thread at a time.
class Bm25 {
public:
    /// Adds a document's chunks, numbered on from those before. The index must outlive this. Not after `relevanceTo`.
    void add(const WordIndex& words, const ChunkSet& set);

    /// `unranked` for the chunks that have none of the terms.
    Relevance relevanceTo(const std::vector<std::string>& terms);

private:
    struct Words {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        /// The greatest `end` of the document so far. Another tool's chunks may lie inside each other.
        std::uint32_t reach = 0;
        /// With the context's.
        std::uint32_t length = 0;
    };
    struct Part {
        const WordIndex* words;
        /// Of chunk numbers.
        Span chunks;
    };
    struct Posting {
        std::uint32_t chunk = 0;
        float weight = 0;
    };

    const std::vector<Posting>& postingsOf(const std::string& term);

    std::vector<Part> parts_;
    std::vector<Words> chunks_;
    double totalLength_ = 0;
    /// For each occurrence of a term in a context, the run of chunks that have that context.
    std::unordered_map<std::string, std::vector<Span>> contexts_;
    std::unordered_map<std::string, std::vector<Posting>> postings_;
    /// For each chunk; all 0 between calls.
    std::vector<std::uint32_t> counts_;
};

} // namespace chunkscope
