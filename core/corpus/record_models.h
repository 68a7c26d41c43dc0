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

/// An embedding model brings its tokenizer, which loading would fetch from the hub. Since a recipe or project downloads
/// nothing of a model by itself, this throws the Error that says how to allow it, if neither is on this computer.
void refuseUnaskedDownload(const Recipe& recipe);

} // namespace chunkscope
