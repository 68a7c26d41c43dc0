#pragma once

#include "core/read/pdf/flow/passage.h"

namespace chunkscope::pdf {

/// The passages as Markdown, with blocks, the starts of all `pages` pages, and a box for every word.
Document documentOf(std::vector<Passage> passages, std::size_t pages, std::string title);

} // namespace chunkscope::pdf
