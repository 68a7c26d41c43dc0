#pragma once

// This folder measures how well a recipe's chunks are retrieved, and advises a better recipe. A `Collection` holds the
// chunked documents that compete. questions/ reads questions and finds their evidence in the text, words/ and search/
// rank chunks for a query, scores/ turns rankings into recall and explains misses, labelling/ suggests evidence and
// drafts questions, and tuning/ tries a grid of recipes and recommends one. Start at `Scorer` in scores/scorer.h.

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
    /// Puts its other settings of its own over a recipe. May be null.
    std::function<Recipe(Recipe)> withOwnSettings;

    /// The recipe that this document runs with.
    Recipe recipeFor(const Recipe& shared) const;
};

Collection runAll(std::vector<Tunable>& documents, const Recipe& recipe, const Work& work = {});

std::vector<EvidenceSource> sourcesOf(const Collection& collection);
Statistics statisticsOf(const Collection& collection);

/// The collection with another tool's chunks in the place of its own, measured in tokens. That tool's size and overlap
/// are unknown, so the recipe gets the largest that occur, and no chunk has a finding for them.
Collection withForeignChunks(Collection collection, const std::vector<ForeignChunk>& chunks, const Alignment& alignment,
                             const Work& work = {});

} // namespace chunkscope
