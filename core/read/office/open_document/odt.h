#pragma once

// The reader of OpenDocument text. odt.cpp opens the file, OdtBody walks its blocks, and OdtParagraph gathers each
// paragraph, with the properties that OdtStyles resolves.

#include "core/read/formats.h"

namespace chunkscope::office {

/// An OpenDocument text, as an archive or as one flat XML file. It is read as a Word document is.
Format odtFormat();

} // namespace chunkscope::office
