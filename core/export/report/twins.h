#pragma once

#include "core/pipeline/result.h"

#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

/// A chunk that repeats an earlier one.
struct Repeat {
    std::size_t chunk = 0;
    Twin twin;
    /// Whether exports leave it out.
    bool dropped = false;
    /// The first words that only the chunk has, and those that only its twin has.
    WordDifference words;
};

/// None for a chunk that repeats nothing, and for every chunk until the result is inspected.
std::optional<Repeat> repeatOf(const Result& result, std::size_t chunk);

/// Whole sentences: which chunk it repeats, the words that differ, and what exports do with it.
std::string describe(const Repeat& repeat);

} // namespace chunkscope
