#pragma once

// The readers of what programmers write: source files (this file), JSON, and Jupyter notebooks. They only name the
// code's language. core/text/code finds its definitions and records, at which chunks are then cut.

#include "core/read/formats.h"

namespace chunkscope {

/// Programs, and the configuration and data files that are written like them. The text is the file as it is, in one
/// Code block, so that cleaning leaves it alone.
Format sourceCodeFormat();

/// Whether a name such as "makefile", in lower case, is that of source code, whatever its ending.
bool isSourceCodeName(std::string_view fileName);

/// All of the text as one Code block.
Document codeDocument(std::string text, std::string_view language);

/// Takes the base64 data of pictures out of code, where no cleaning rule may remove it. Gives a warning if there was
/// any.
std::vector<std::string> removePictureData(std::string& code);

} // namespace chunkscope
