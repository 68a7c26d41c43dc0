#pragma once

#include "core/models/embedder.h"
#include "core/models/endpoint/server.h"

namespace chunkscope {

/// `connectEmbedder`, for a caller who chooses how long to wait and whether vectors are kept on disk.
std::shared_ptr<const Embedder> embeddingClient(Server server, std::string model, bool cacheOnDisk = true);

} // namespace chunkscope
