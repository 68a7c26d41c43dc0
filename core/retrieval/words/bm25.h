#pragma once

// This folder is the lexical search. Start with `Bm25` below. terms.h divides text into words, term_keys.h stems and
// hashes them, and word_index.h records where each occurs, once for every way to chunk the text.

#include "core/base/offsets.h"
#include "core/chunk/chunk.h"
#include "core/retrieval/words/relevance.h"
#include "core/retrieval/words/word_index.h"

namespace chunkscope {

/// Okapi BM25 over chunks with their contexts, with k1 = 1.2 and b = 0.75. Only the terms that are asked for are
/// counted, so making one for a new chunk set reads no text. A word that is cut belongs to the chunk that has its
/// start. One thread at a time.
class Bm25 {
public:
    /// `keys` are those that the word indexes were made with.
    explicit Bm25(TermKeys keys) : keys_(std::move(keys)) {}

    /// Adds a document's chunks, numbered on from those before. The index must outlive this. Not after `relevanceTo`.
    void add(const WordIndex& words, const ChunkSet& set);

    /// `unranked` for the chunks that have no term of the query.
    Relevance relevanceTo(std::string_view query);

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
        ChunkRange chunks;
    };
    struct Posting {
        std::uint32_t chunk = 0;
        float weight = 0;
    };

    const std::vector<Posting>& postingsOf(TermKey term);

    TermKeys keys_;
    std::vector<Part> parts_;
    std::vector<Words> chunks_;
    double totalLength_ = 0;
    /// For each occurrence of a term in a context, the run of chunks that have that context.
    std::unordered_map<TermKey, std::vector<ChunkRange>> contexts_;
    /// Of the terms that were asked for lately, so that typing one more word costs one word.
    std::unordered_map<TermKey, std::vector<Posting>> postings_;
    std::size_t keptPostings_ = 0;
    /// For each chunk; all 0 between calls.
    std::vector<std::uint32_t> counts_;
};

} // namespace chunkscope
