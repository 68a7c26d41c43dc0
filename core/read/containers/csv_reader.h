#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// Separated values as pipe tables, with titles and notes around them as paragraphs.
Format csvFormat();

/// The same, with tabs unless the text shows otherwise.
Format tsvFormat();

} // namespace chunkscope
