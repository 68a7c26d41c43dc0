#pragma once

#include "core/base/work.h"
#include "core/recipe/recipe.h"

#include <memory>
#include <string>
#include <vector>

namespace chunkscope {

/// Of length 1, so that a dot product is a cosine.
using Embedding = std::vector<float>;

/// Turns texts into vectors. Whoever holds one has the user's consent to send text. Safe to use from several threads.
class Embedder {
public:
    virtual ~Embedder() = default;

    /// One vector for each text. Throws an Error with ErrorCode::Network, or Cancelled.
    virtual std::vector<Embedding> embed(const std::vector<std::string>& texts, const Work& work) const = 0;
};

/// A client of the options' endpoint, with a cache on disk. Sends nothing until it is used.
std::shared_ptr<const Embedder> connectEmbedder(const RetrievalOptions& options);

} // namespace chunkscope
