#pragma once

#include "core/pipeline/result.h"

namespace chunkscope {

/// Separates texts that are cleaned again whole, for their figures, from those for which that takes too much memory.
constexpr std::size_t figuresSliceBytes = std::size_t{8} << 20U;

/// What each rule did to a result's text, which must be measured. A text of more than `sliceBytes` is cleaned again a
/// slice at a time. Its edits and totals are still exact, but a few tokens may be put down to the wrong rule.
CleaningFigures countCleaning(const Result& result, const Work& work = {}, std::size_t sliceBytes = figuresSliceBytes);

} // namespace chunkscope
