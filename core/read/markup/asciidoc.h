#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, with its headings and its code. Comments, anchors and struck-out text are furniture.
Document readAsciiDoc(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
