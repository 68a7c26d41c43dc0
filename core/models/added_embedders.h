#pragma once

#include "core/models/embedder.h"

namespace chunkscope {

/// Makes every `Models` give this one where `embedding-model` is the name. Call it before any thread asks for a model.
void registerEmbedder(const std::string& name, std::shared_ptr<const Embedder> embedder);

} // namespace chunkscope
