#pragma once

#include "core/pipeline/pipeline.h"
#include "core/retrieval/questions/evidence.h"
#include "core/retrieval/questions/foreign_chunks.h"

namespace chunkscope {

/// A document that has been chunked.
struct Member {
    std::string docId;
    Result result;

    EvidenceSource source() const { return {docId, *result.extracted, *result.cleaned}; }
};

/// The documents whose chunks compete in one index.
using Collection = std::vector<Member>;

/// A document that can be chunked in other ways.
struct Tunable {
    std::string docId;
    Pipeline pipeline;
    /// Its own encoding, password and the like, in the place of every recipe's.
    ReadOptions read;
};

Collection runAll(std::vector<Tunable>& documents, Recipe recipe, const Work& work = {});

std::vector<EvidenceSource> sourcesOf(const Collection& collection);
Statistics statisticsOf(const Collection& collection);
/// Of every kind.
std::size_t findingCount(const Statistics& statistics);

/// The collection with another tool's chunks in the place of its own, measured in tokens. That tool's size and overlap
/// are unknown, so the recipe gets the largest that occur, and no chunk has a finding for them.
Collection withForeignChunks(Collection collection, const std::vector<ForeignChunk>& chunks, const Alignment& alignment,
                             const Work& work = {});

} // namespace chunkscope
