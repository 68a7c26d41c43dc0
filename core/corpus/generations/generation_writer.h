#pragma once

#include "core/corpus/generations/corpus_repeats.h"
#include "core/corpus/generations/manifest.h"

namespace chunkscope::batch {

/// Puts documents' outcomes together, in the order of the documents, as the files of one generation.
class GenerationWriter {
public:
    /// The documents' ids must outlive it.
    GenerationWriter(const std::filesystem::path& generation, std::vector<std::string_view> docIds,
                     const Recipe& recipe, const std::string& tokenizerFingerprint);

    /// For the next document.
    BatchEntry add(Outcome outcome);

    /// After the last document. When this returns, the records are whole on the disk.
    BatchTotals finishRecords();

    /// Takes those totals with what the caller has added to them. When this returns, all files are whole.
    void finish(const BatchTotals& totals);

private:
    void count(const Outcome& outcome, const DocumentCounts& counts);

    std::filesystem::path generation_;
    std::vector<std::string_view> docIds_;
    CorpusRepeats repeats_;
    Manifest manifest_;
    AtomicFile chunks_;
    AtomicFile unmerged_;
    AtomicFile index_;
    std::uint64_t chunksSize_ = 0;
    std::uint64_t unmergedSize_ = 0;
    BatchTotals totals_;
};

} // namespace chunkscope::batch
