#pragma once

#include "core/clean/rules/mojibake/sequences.h"

#include <vector>

namespace chunkscope::cleaning {

/// A line as it reads once a misreading is undone.
struct Reading {
    /// In order. Empty if the line is better as it stands.
    std::vector<Sequence> sequences;
    /// How much less odd it looks, in the points of `oddnessOf`.
    int gain = 0;
    /// The sequences are all that the line has beyond ASCII.
    bool isWholeLine = false;
};

/// Reads the line as UTF-8 that was shown in one of the CodePages. Where all of it can be read so, a small gain is
/// enough, and any gain if the page is `trusted`. Otherwise this takes those words that gain much.
Reading readWholeWords(std::u32string_view line, std::size_t page, bool trusted);

} // namespace chunkscope::cleaning
