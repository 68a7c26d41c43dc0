#pragma once

// Reads web pages, the HTML of mail, and EPUB books, in three steps that each have a folder: parsing/ makes a tree,
// view/ finds the passages that a browser would show, and content/ tells a web page's content from its furniture.
// html.cpp runs the steps and writes the Markdown.

#include "core/read/formats.h"

#include <functional>

namespace chunkscope {

namespace html {
struct Chapter;
} // namespace html

/// A web page as Markdown. What is not its content, and what it hides or strikes out, is marked as furniture.
Document readHtml(const Source& source, const ReadOptions& options, const Work& work);

/// A page that is already decoded.
Document webPageDocument(std::string_view page, const ReadOptions& options, const Work& work);

/// The same for the body of a mail, which is content throughout. Quoted paragraphs get `>` marks.
Document htmlTextDocument(std::string_view markup, const ReadOptions& options, const Work& work);

/// The same for a part of a book, with headings where its chapters start. `styleSheetAt` gives the text of a style
/// sheet that the part links to.
Document bookPartDocument(std::string_view markup, const std::vector<html::Chapter>& chapters,
                          const std::function<std::string(std::string_view address)>& styleSheetAt,
                          const ReadOptions& options, const Work& work);

/// Whether a file's first characters are those of a web page.
bool startsAsHtml(std::string_view start);

} // namespace chunkscope
