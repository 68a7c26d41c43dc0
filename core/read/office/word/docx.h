#pragma once

// The reader of Word documents. docx.cpp opens the file, WordBody walks its blocks, and WordParagraph gathers each
// paragraph, with the properties that WordStyles resolves.

#include "core/read/formats.h"

namespace chunkscope::office {

/// A Word document, with its page headers before the body and its footers after it, each once, as furniture.
Format docxFormat();

} // namespace chunkscope::office
