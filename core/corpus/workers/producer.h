#pragma once

#include "core/corpus/batch/earlier.h"
#include "core/corpus/workers/worker_process.h"

namespace chunkscope::batch {

/// Decides for each document whether it is reused, read, or keeps its earlier chunks. Safe to use from several threads.
class Producer {
public:
    /// `options` and `earlier` must outlive it.
    Producer(const Recipe& recipe, std::string tokenizerFingerprint, const BatchOptions& options,
             const Earlier& earlier, std::filesystem::path generation);

    /// Leaves the document's text in the generation. `number` tells documents apart. Throws only what ends the batch.
    Outcome produce(const BatchDocument& document, std::size_t number, WorkerProcess& worker) const;

private:
    /// A recipe, in the forms that are needed for each document.
    struct Spelled {
        std::string shaping;
        std::string shown;
    };

    std::map<std::string, std::string> metadataOf(const BatchDocument& document) const;
    Spelled spell(const ReadOptions& read) const;
    Outcome read(const BatchDocument& document, std::size_t number, const std::optional<Product>& before,
                 WorkerProcess& worker) const;
    void keep(const BatchDocument& document, std::size_t number, Product before, Outcome& outcome) const;
    void spool(std::string_view records, std::size_t number, Outcome& outcome) const;

    Recipe recipe_;
    std::string tokenizerFingerprint_;
    const BatchOptions& options_;
    const Earlier& earlier_;
    std::filesystem::path generation_;
    bool useEndpoint_;
    Spelled usual_;
    std::string maskingHash_;
};

} // namespace chunkscope::batch
