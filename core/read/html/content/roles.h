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

/// A button or an edit link, which is no part of the heading or the code that holds it.
bool isControl(const Node& node);

/// `main`, by tag or by role.
bool isMain(const Node& node);

/// Whether the element calls itself the text of an article.
bool isArticleBody(const Node& node);

/// Whether the page says that it is one news story or blog post, in its metadata or its markup.
bool declaresArticle(const Tree& tree, std::string_view linkedData);

} // namespace chunkscope::html
