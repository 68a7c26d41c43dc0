#pragma once

#include "core/corpus/generations/product.h"
#include "core/corpus/generations/totals.h"
#include "core/platform/files.h"

namespace chunkscope::batch {

/// A document's chunks as they stand in the generation.
struct DocumentCounts {
    std::size_t chunks = 0;
    std::size_t tokens = 0;
    std::size_t dropped = 0;
    /// For each earlier document, how many chunks repeat one of it.
    std::map<std::string, std::size_t> repeats;
};

/// Writes a manifest as its documents come, one to a line, and its totals after them.
class Manifest {
public:
    Manifest(const std::filesystem::path& file, const Recipe& recipe, const std::string& tokenizerFingerprint);

    /// Tells whether the document has a problem.
    bool add(const std::string& docId, const Outcome& outcome, const DocumentCounts& counts);
    void commit(const BatchTotals& totals);

private:
    AtomicFile file_;
    bool first_ = true;
    std::map<std::string, std::string> wordLists_;
    ModelHashes models_;
    NearCopyFinder copies_;
};

/// Reads no further than to the number. 0 if the file has none.
int manifestFormat(const std::filesystem::path& file);

} // namespace chunkscope::batch
