#pragma once

#include "core/retrieval/collection.h"

namespace chunkscope {

/// A passage to draft a question from: a paragraph or a few, or some rows of a table.
struct SampledPassage {
    std::size_t document = 0;
    /// In the cleaned text.
    Span span;
    /// For rows of a table, its header lines. Otherwise empty.
    Span tableHeader;
};

/// Up to `count` passages that do not overlap, in an order whose every beginning is spread well: over the documents,
/// over each one's prose and tables, over its sections, and from its start to its end. A long document gets more than a
/// short one, but less than its share. They follow the outline, and not the recipe's chunks.
std::vector<SampledPassage> samplePassages(const Collection& collection, std::size_t count);

} // namespace chunkscope
