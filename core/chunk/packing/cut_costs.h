#pragma once

#include "core/chunk/packing/pieces.h"

// What `structure` and `topic` weigh when they choose a section's cuts. The unit is the cost of one more chunk.
namespace chunkscope::cost {

constexpr float chunk = 1;
/// Times the square of the share of the size that a chunk leaves unused: evens out chunks that are otherwise as good.
constexpr float emptiness = 0.5F;
/// Worth a cut between two sentences of a paragraph that fits, but not one inside a sentence.
constexpr float tiny = 4;

/// The cost of a cut before the piece.
float ofCutBefore(const Cutter& cutter, const Piece& piece);

} // namespace chunkscope::cost
