#pragma once

#include "core/read/pdf/flow/draft_block.h"

namespace chunkscope::pdf {

/// The blocks as Markdown, with blocks, the starts of all `pages` pages, and a box for every word.
Document documentOf(std::vector<DraftBlock> blocks, std::size_t pages, std::string title);

} // namespace chunkscope::pdf
