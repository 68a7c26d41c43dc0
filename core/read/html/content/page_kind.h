#pragma once

#include "core/read/html/parsing/tree.h"

#include <cstdint>

namespace chunkscope::html {

enum class PageKind : std::uint8_t {
    Other,
    Article,      ///< one news story or blog post
    MaybeArticle, ///< by a sign that publishing systems put on all their pages
    Product,
    Thread, ///< of a forum, or a question with its answers
};

/// What the page says that it is, in its metadata (Open Graph, schema.org) or its markup.
PageKind declaredKind(const Tree& tree);

} // namespace chunkscope::html
