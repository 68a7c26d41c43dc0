#pragma once

#include "core/base/work.h"
#include "core/text/document.h"

#include <string>
#include <vector>

namespace chunkscope::markdown {

/// A comment, an HTML element with its end tag, or words between `~~` marks. Those inside code are not markup.
struct Element {
    Span span;        ///< of the start tag alone, where the end tag is missing
    std::string name; ///< in lower case; empty for a comment and for `~~words~~`
    bool closed = false;
    /// It is struck out or not shown.
    bool isFurniture = false;
};

/// In the order of their starts.
std::vector<Element> elementsOf(const Document& document, const Work& work);

} // namespace chunkscope::markdown
