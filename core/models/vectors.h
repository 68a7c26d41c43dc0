#pragma once

#include "core/models/embedder.h"

namespace chunkscope {

/// From -1 to 1. 0 if either vector is zero. They have one size, and may have any length.
float cosine(const Embedding& a, const Embedding& b);

/// Leaves a vector of length 0 as it is.
void scaleToUnitLength(Embedding& vector);

/// Adds `weight` times the vector to a sum, which may start empty.
void addTo(Embedding& sum, const Embedding& vector, float weight);

} // namespace chunkscope
