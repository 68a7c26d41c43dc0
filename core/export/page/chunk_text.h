#pragma once

#include "core/export/page/review_page.h"

#include <string>

namespace chunkscope {

/// A chunk as markup, with its headings, lists, tables and code shown as such and its context above it. The Markdown
/// marks are kept in hidden elements, so the text of the element `.text` is exactly the chunk's. No character of the
/// document becomes markup.
std::string chunkTextHtml(const PageChunk& chunk, const Document& document);

} // namespace chunkscope
