#pragma once

#include "core/read/html/content/page_kind.h"
#include "core/read/html/view/passages.h"

namespace chunkscope::html {

/// If the page is a thread of posts, marks as furniture all but their texts and their authors' names: dates, counters,
/// ranks, signatures, and what stands around the thread. Gives whether it is one.
bool narrowToPosts(const Tree& tree, PageKind kind, std::vector<Passage>& passages);

} // namespace chunkscope::html
