#pragma once

// Tells a web page's content from what surrounds it. roles.h reads what each element calls itself, tallies.h sums up
// the text inside it, and page_kind.h reads what the whole page claims to be. markFurniture applies the rules for all
// pages, and then those of article.h, threads.h or site_pages.h.

#include "core/read/html/view/passages.h"

namespace chunkscope::html {

/// Marks the passages that are not the page's content, and never all of them.
///
/// Any page loses what its markup calls furniture, and lists of links that are not its purpose. Only a page that
/// declares itself an article is narrowed to its one body of prose, and a thread to its posts.
void markFurniture(const Tree& tree, std::vector<Passage>& passages);

} // namespace chunkscope::html
