#pragma once

#include "core/read/office/package.h"
#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// A `w:altChunk`: HTML, text or another document that a generator left for Word to merge in. One that cannot be read
/// is an omission.
Piece readImport(Xml chunk, const Part& part, Package& package);

} // namespace chunkscope::office
