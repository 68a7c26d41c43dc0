#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// A web page as Markdown. What is not its content is marked as furniture; what it does not show is left out.
Document readHtml(const Source& source, const ReadOptions& options, const Work& work);

/// A page that is already decoded.
Document webPageDocument(std::string_view page, const ReadOptions& options, const Work& work);

/// The same for the body of a mail, which is content throughout. Quoted paragraphs get `>` marks.
Document htmlTextDocument(std::string_view markup, const ReadOptions& options, const Work& work);

/// Whether a file's first characters are those of a web page.
bool startsAsHtml(std::string_view start);

} // namespace chunkscope
