#pragma once

#include "core/retrieval/scores/comparison.h"
#include "core/retrieval/tuning/recommendation.h"

// What `eval` and `tune` print, for people and as JSON. Each ends in a newline.
namespace chunkscope {

/// `other`, which may be null, is side A of a comparison in which `side` is B.
std::string evaluationText(const Standing& side, const Standing* other);
std::string evaluationJson(const Standing& side, const Standing* other, const std::vector<Question>& questions);

std::string queryText(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);
std::string queryJson(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);

/// `price` is per million tokens; 0 if it is unknown.
std::string sweepText(const Sweep& sweep, const Grid& grid, const std::optional<Recommendation>& recommendation,
                      double price);
std::string sweepJson(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price);

} // namespace chunkscope
