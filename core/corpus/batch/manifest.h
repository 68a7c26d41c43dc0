#pragma once

#include "core/corpus/batch/batch.h"
#include "core/corpus/workers/product.h"
#include "core/platform/files.h"

namespace chunkscope::batch {

/// A document's chunks as they stand in the generation.
struct Share {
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

    void add(const std::string& docId, const Outcome& outcome, const Share& share);
    void commit(const BatchTotals& totals);

private:
    AtomicFile file_;
    bool first_ = true;
    std::map<std::string, std::string> wordLists_;
};

/// Reads no further than to the number. 0 if the file has none.
int manifestFormat(const std::filesystem::path& file);

} // namespace chunkscope::batch
