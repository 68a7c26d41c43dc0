#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, with the blocks that GitHub's Markdown parser finds in it.
Document readMarkdown(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
