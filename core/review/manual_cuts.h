#pragma once

#include "core/review/review.h"

#include <optional>
#include <vector>

// The results here are those that the person sees: with the earlier manual cuts applied. Offsets are bytes of the
// cleaned text, and move to the nearest place at which a cut is allowed. A cut that would change nothing is none.
namespace chunkscope {

/// Inside an overlap this leaves the two chunks meeting at the offset.
std::optional<ManualCut> splitAt(const Result& result, std::size_t offset);

std::optional<ManualCut> mergeWithNext(const Result& result, std::size_t chunk);

/// The offsets, both included, between which the boundary before a chunk can move: each neighbour keeps some text.
std::optional<Span> boundaryRange(const Result& result, std::size_t chunk);

/// Makes the chunk start at the offset, and the one before it end there, so that they share no text.
std::optional<ManualCut> moveBoundary(const Result& result, std::size_t chunk, std::size_t offset);

/// A manual cut whose passage has been found in the cleaned text.
struct PlacedCut {
    ManualCut::Kind kind;
    Span span;
};

/// The result's chunks after the cuts, in their order. Those that the recipe did not make are `manual`, and may have
/// any size. No text is lost, and starts and ends still advance.
ChunkSet applyCuts(const Result& result, const std::vector<PlacedCut>& cuts);

} // namespace chunkscope
