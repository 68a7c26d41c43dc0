#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, with the blocks that GitHub's Markdown parser finds in it, and those of front matter, formulas,
/// MDX components and embedded HTML. Struck-out text, comments and the data of pictures are furniture.
Document readMarkdown(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
