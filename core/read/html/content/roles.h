#pragma once

#include "core/read/html/parsing/tree.h"

#include <cstdint>

namespace chunkscope::html {

/// What an element's tag, ARIA role, class and id say that it is. Later ones are the surer signs of furniture.
enum class Role : std::uint8_t {
    None,
    Trimming, ///< a byline, tags, a photograph's credit: furniture around an article, content anywhere else
    Comments, ///< furniture under an article, content in a forum
    Contents, ///< a table of contents: furniture, unless the page is little else
    Banner,   ///< a header: furniture, but for the title and the introduction that it may hold
    Named,    ///< furniture by a word of its class or id, which may mean something else
    Declared, ///< furniture by its tag or ARIA role
};

Role roleOf(const Tree& tree, NodeId id);

/// `main`, by tag or by role.
bool isMain(const Node& node);

/// Whether the element calls itself the text of an article.
bool isArticleBody(const Node& node);

} // namespace chunkscope::html
