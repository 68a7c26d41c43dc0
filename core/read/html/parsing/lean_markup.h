#pragma once

#include "core/base/work.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

/// What is known of a page from the parts that are left out of its markup.
struct PageFacts {
    std::string linkedData; ///< its JSON-LD scripts, one after another
    std::string styles;     ///< its `style` elements, one after another
    std::vector<std::string> linkedStyleSheets;
    bool hasScripts = false;
    bool hasFrameset = false;
};

struct LeanLimits {
    std::size_t maxNesting = 0;
    /// Gumbo needs up to fifty times the memory of its input and cannot be stopped, so it is given about this much.
    std::size_t pieceBytes = std::size_t{256} * 1024;
};

/// Each piece but the first opens the elements again that the one before left open. Its first new element has this
/// attribute.
constexpr const char* resumingAttribute = "x-resumes";

using TakePiece = std::function<void(std::string_view markup)>;

/// The one linear pass before the parser, whose time grows with the square of the depth and of a tag's attributes.
/// It gives the page in pieces, without comments, scripts, styles, templates and the attributes that nothing reads.
/// `svg`, `math` and a drawing's `title` are called `x-svg`, `x-math` and `x-title`. Throws a limit error where
/// elements nest too deeply, allowing for those that close by implication.
PageFacts writeLeanMarkup(std::string_view page, const LeanLimits& limits, const TakePiece& takePiece,
                          const Work& work);

} // namespace chunkscope::html
