#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, with its headings and its code. Comments and labels, which no reader sees, are furniture.
Document readRestructuredText(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
