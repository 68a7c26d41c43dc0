#pragma once

#include "core/models/embedder.h"
#include "core/models/name_finder.h"
#include "core/models/reranker.h"

// What a local model can be used for. Each throws an Error if the model was made for another task.
namespace chunkscope {

class LocalModel;

/// `inputLimit` is in tokens, with the special ones; 0 stands for the model's own.
std::shared_ptr<const Embedder> localEmbedder(std::shared_ptr<const LocalModel> model, std::size_t inputLimit,
                                              bool cacheOnDisk);

std::shared_ptr<const Reranker> localReranker(std::shared_ptr<const LocalModel> model);

std::shared_ptr<const NameFinder> localNameFinder(std::shared_ptr<const LocalModel> model, bool cacheOnDisk);

} // namespace chunkscope
