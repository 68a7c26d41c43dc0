#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// Word, PowerPoint, Excel and separated values.
std::vector<Format> officeFormats();

} // namespace chunkscope
