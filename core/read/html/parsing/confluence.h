#pragma once

#include <string>
#include <string_view>

namespace chunkscope::html {

/// Whether a page is in Confluence's storage format, which its API and its XML exports give: XHTML with `ac:` and `ri:`
/// elements for macros, links and tasks.
bool isConfluenceStorage(std::string_view page);

/// The same page in plain HTML. A macro keeps its title and its body, and loses its other settings.
std::string confluenceAsHtml(std::string_view page);

} // namespace chunkscope::html
