#pragma once

// The `furniture` rule. furniture.cpp removes the blocks that a reader marked, and with this header what it marked
// inside blocks. Plain text has no marks, so running_lines.h finds its headers and footers.

#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

struct Removal {
    Span span;
    std::string_view replacement;
    std::string_view reason;
};

/// How a document's inline furniture, such as a struck-out word, goes. Both lists are in the order of the text.
struct InlineRemovals {
    /// Lines with nothing else in them but the marks of a heading, a list item or a table row.
    std::vector<Span> lines;
    /// All the rest, with the spaces that would otherwise be left over. The words on the two sides stay apart.
    std::vector<Removal> withinLines;
};

inline constexpr std::string_view inlineFurnitureReason = "Struck-out or hidden text";

/// Leaves out what lies in Furniture blocks, which go whole.
InlineRemovals planInlineRemovals(const Document& document);

} // namespace chunkscope::cleaning
