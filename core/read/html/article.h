#pragma once

#include "core/read/html/passages.h"

namespace chunkscope::html {

/// Marks as furniture all but the body of a news story or a post: teasers for others, and what stands around it.
/// `seed` is an element that is known to lie in the body.
void narrowToArticle(const Tree& tree, NodeId seed, std::vector<Passage>& passages);

} // namespace chunkscope::html
