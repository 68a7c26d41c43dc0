#pragma once

#include "core/models/models.h"

namespace chunkscope {

/// The models whose answers shape a recipe's records. Either may be null.
struct RecordModels {
    std::shared_ptr<const Embedder> embedder;
    std::shared_ptr<const NameFinder> nameFinder;
};

/// Loads them, and sends nothing. Call it before a run over many documents, so that a model that cannot be had ends
/// the run with one Error instead of failing each document.
RecordModels loadRecordModels(const Models& models, const Recipe& recipe, const Work& work = {});

} // namespace chunkscope
