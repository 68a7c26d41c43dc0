#pragma once

#include "core/retrieval/scores/scores.h"
#include "core/retrieval/search/hits.h"

namespace chunkscope {

/// Holds what a search retrieved against a question's evidence. The list of chunks must outlive it.
class Judge {
public:
    using Places = std::vector<EvidencePlace>;

    Judge(const ChunkList& chunks, std::size_t neighbours);

    /// The figures that need no retriever.
    QuestionScore scoreChunks(const Places& evidence) const;
    /// Adds those of the hits, but for the rank.
    void addHits(QuestionScore& score, const Places& evidence, const std::vector<Hit>& hits) const;
    /// The share of one passage that the hits return.
    double shareReturned(const EvidencePlace& passage, const std::vector<Hit>& hits) const;

    /// The indexes, in its document, of the chunks that hold any of the passage.
    std::vector<std::size_t> holdersOf(const EvidencePlace& passage) const;
    /// The numbers of the chunks that would return any of the evidence as a hit.
    std::vector<std::size_t> findersOf(const Places& evidence) const;

private:
    /// Lengths are taken on a line along which all documents' code points lie in turn.
    Span onLine(std::size_t document, Span span) const;
    std::vector<Span> rangesOf(const std::vector<Hit>& hits) const;
    /// One answer's ranges on the line, united, and its length with what cleaning removed.
    std::pair<std::vector<Span>, double> wantedBy(const Places& evidence, std::size_t answer) const;

    const ChunkList& chunks_;
    std::size_t neighbours_;
    /// Where each document starts on the line.
    std::vector<std::size_t> bases_;
    /// For each chunk, the furthest end so far in its document. Another tool's chunks may lie inside each other.
    std::vector<std::size_t> reaches_;
};

} // namespace chunkscope
