#pragma once

#include "core/base/work.h"

#include <string>
#include <string_view>

namespace chunkscope::html {

struct LeanMarkup {
    /// The page without comments, scripts, styles, templates and the attributes that nothing reads. `svg` and `math`
    /// are called `x-svg` and `x-math`.
    std::string markup;
    /// The page's JSON-LD scripts, one after another.
    std::string linkedData;
    bool hasScripts = false;
    bool hasFrameset = false;
};

/// The one linear pass before the parser, whose time grows with the square of the depth and of a tag's attributes.
/// Throws a limit error where elements nest deeper than `maxNesting`, allowing for those that close by implication.
LeanMarkup leanMarkup(std::string_view page, std::size_t maxNesting, const Work& work);

} // namespace chunkscope::html
