#pragma once

#include "core/read/html/passages.h"

namespace chunkscope::html {

/// Marks the passages that are not the page's content, and never all of them.
///
/// Any page loses what its markup calls furniture, and lists of links that are not its purpose. Only a page that
/// declares itself an `article` is narrowed to its one body of prose.
void markFurniture(const Tree& tree, bool article, std::vector<Passage>& passages);

} // namespace chunkscope::html
