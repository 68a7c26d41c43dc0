#pragma once

// Readers of text that people write by hand: plain text, Markdown, reStructuredText, AsciiDoc and LaTeX. Each leaves
// the file's text as it is, and only finds its blocks and its furniture. This reader is the simplest one to start with.

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is. Paragraphs lie between blank lines, a short line that stands alone before a paragraph is a
/// heading, and form feeds divide pages.
Document readPlainText(const Source& source, const ReadOptions& options, const Work& work);

/// The same for text that is already decoded.
Document plainTextDocument(std::string text);

} // namespace chunkscope
