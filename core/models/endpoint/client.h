#pragma once

#include "core/models/embedder.h"
#include "core/models/endpoint/server.h"

namespace chunkscope {

/// A client of the server's embeddings route. It sends nothing until it is used.
std::shared_ptr<const Embedder> embeddingClient(Server server, std::string model, bool cacheOnDisk = true);

} // namespace chunkscope
