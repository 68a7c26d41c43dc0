#pragma once

#include "core/corpus/batch/batch.h"
#include "core/corpus/batch/task.h"
#include "core/corpus/generations/previous_generation.h"

namespace chunkscope::batch {

/// Decides for each document whether it is reused, read, or keeps its earlier chunks. Safe to use from several threads.
class Producer {
public:
    /// `options` and `earlier` must outlive it. Throws an Error if a model cannot be had.
    Producer(const Recipe& recipe, std::string tokenizerFingerprint, const BatchOptions& options,
             const PreviousGeneration& previous, std::filesystem::path generation, const Work& work);

    /// Leaves the document's text in the generation. `number` tells documents apart. Throws only what ends the batch.
    Outcome produce(const BatchDocument& document, std::size_t number, WorkerProcess& worker,
                    const std::stop_token& stop) const;

private:
    /// A document's recipe, with what follows from it.
    struct Plan {
        ReadOptions read;
        /// As JSON: without the options that no record depends on, and as the manifest may show it.
        std::string shapingJson;
        std::string shownJson;
        std::string maskingHash;
        ModelHashes models;
        /// Where it differs from the batch's recipe.
        std::map<std::string, std::string> settings;
    };

    Plan planFor(const Recipe& recipe, const Work& work) const;
    std::map<std::string, std::string> metadataOf(const BatchDocument& document) const;
    Outcome read(const BatchDocument& document, const Plan& plan, std::size_t number,
                 const std::optional<Product>& before, WorkerProcess& worker, const std::stop_token& stop) const;
    void keep(const BatchDocument& document, std::size_t number, Product before, Outcome& outcome) const;
    void spool(std::string_view records, std::size_t number, Outcome& outcome) const;

    Recipe recipe_;
    std::string tokenizerFingerprint_;
    const BatchOptions& options_;
    const PreviousGeneration& previous_;
    std::filesystem::path generation_;
    Models models_;
    Plan usual_;
};

} // namespace chunkscope::batch
