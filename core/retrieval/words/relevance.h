#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace chunkscope {

/// A score for each chunk. The higher one ranks first, and of equal ones the earlier chunk.
using Relevance = std::vector<float>;

/// The score of a chunk that is not retrieved at any depth.
constexpr float unranked = std::numeric_limits<float>::lowest();

/// The first `count` chunks of the ranking, or all that it has.
std::vector<std::size_t> bestChunks(const Relevance& relevance, std::size_t count);

/// From 1, for a chunk that is not `unranked`.
std::size_t rankOf(const Relevance& relevance, std::size_t chunk);

/// Reciprocal rank fusion, with the usual constant of 60, of the first 1,000 chunks of each ranking.
Relevance fused(const Relevance& a, const Relevance& b);

} // namespace chunkscope
