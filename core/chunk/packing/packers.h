#pragma once

// The packers fill chunks with whole parts of the text: paragraphs, sentences, rows, definitions. What does not fit is
// divided at the next finer boundary (pieces.h). `packGreedily` takes as much as fits each time, and `packSections`
// chooses all cuts of a section together, by the costs in cut_costs.h.

#include "core/chunk/cutter.h"
#include "core/chunk/strategy.h"

namespace chunkscope {

void packGreedily(Cutter& cutter, StrategyDescriptor::Packs parts);

/// With the cutter's shifts, it prefers the places where the subject changes.
void packSections(Cutter& cutter);

} // namespace chunkscope
