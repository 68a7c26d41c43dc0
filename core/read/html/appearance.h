#pragma once

#include "core/read/html/parsing/tree.h"

#include <string>
#include <vector>

namespace chunkscope::html {

/// What a person sees of a node, as far as the page's own markup tells: style sheets are not read.
struct Look {
    bool hidden = false;     ///< it, or an element around it
    bool link = false;       ///< in a link
    bool bold = false;       ///< in bold type
    bool keepsLines = false; ///< in an element whose line ends are shown

    // Of all that it shows:
    bool holdsTable = false;
    bool holdsHeading = false;
    bool holdsCode = false;
    std::size_t letters = 0;
    std::size_t blocks = 0;
};

/// One for each node. A page that hides nearly everything until a script has run is taken as shown.
std::vector<Look> looksOf(const Tree& tree);

/// The amount of text: characters that are not white space, those of the dense Asian scripts counting double.
std::size_t lettersIn(std::string_view text);

/// The text that stands for an element as a whole: the source of a formula, or the emoji of a picture. Mostly empty.
std::string_view substituteText(const Tree& tree, NodeId id);

/// All that a node shows, on one line.
std::string lineOf(const Tree& tree, const std::vector<Look>& looks, NodeId id);

/// What is written before and after an inline element so that it keeps its sense: `10^6`, a quotation's marks.
std::pair<std::string_view, std::string_view> marksAround(const Tree& tree, NodeId id, std::string_view textBefore);

} // namespace chunkscope::html
