#pragma once

#include "core/read/html/content/page_kind.h"
#include "core/read/html/view/passages.h"

namespace chunkscope::html {

/// Marks what a site's templates put among the content of its landing, shop and list pages. Filings,
/// manuals with code, and other documents without a site around them are left alone. `title` may be null.
void trimSitePage(const Tree& tree, PageKind kind, const Passage* title, std::vector<Passage>& passages);

} // namespace chunkscope::html
