#pragma once

#include "core/read/html/view/passages.h"

namespace chunkscope::html {

/// Marks as furniture all but the body of a news story or a post: teasers for others, and what stands around it.
/// `seed` is an element that is known to lie in the body.
void narrowToArticle(const Tree& tree, NodeId seed, std::vector<Passage>& passages);

/// Whether the seed is only one among several entries of one mould, as in a forum's thread or on a blog's front page.
bool isOneOfManyEntries(const Tree& tree, NodeId seed, const std::vector<Passage>& passages);

} // namespace chunkscope::html
