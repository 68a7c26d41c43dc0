#pragma once

#include "core/base/work.h"

#include <string>
#include <vector>

namespace chunkscope {

/// A cross-encoder: it reads a query and a passage together, and says how well the passage answers. Safe to use from
/// several threads.
class Reranker {
public:
    virtual ~Reranker() = default;

    /// One score for each passage; higher is better. Scores are logits: 0 is about even odds, and they compare across
    /// queries. A pair that was scored before costs no work. Throws an Error, or Cancelled.
    virtual std::vector<float> score(const std::string& query, const std::vector<std::string>& passages,
                                     const Work& work) const = 0;

    /// The SHA-256 of the model's files.
    virtual std::string identity() const = 0;
};

} // namespace chunkscope
