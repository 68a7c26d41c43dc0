#pragma once

#include "core/base/span.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// A text's letters and digits alone, folded, and the points and commas between digits. Copies of a passage that
/// differ in white space, hyphenation, quotation marks, markup, ligatures or case have the same skeleton.
std::string skeletonOf(std::string_view text);

/// Finds quoted passages in a text, which must outlive it. One thread at a time.
class PassageFinder {
public:
    explicit PassageFinder(std::string_view text) : text_(text) {}

    /// The first copy that starts at or after `from`: byte for byte, or by its skeleton.
    std::optional<Span> exact(std::string_view passage, std::size_t from);
    std::optional<Span> loose(std::string_view passage, std::size_t from);

    /// For a passage to which words were added or from which some were dropped: the stretches of the text that it
    /// shares, in order, looked for after `from` first. None unless they make up most of it.
    std::vector<Span> sharedStretches(std::string_view passage, std::size_t from);

private:
    /// Makes the skeleton on first use, and gives the place in it of an offset in the text.
    std::size_t inSkeleton(std::size_t offset);
    Span inText(Span bones) const;

    std::string_view text_;
    std::string skeleton_;
    /// For each byte of the skeleton the offset of its character, and then the text's size.
    std::vector<std::size_t> origins_;
};

} // namespace chunkscope
