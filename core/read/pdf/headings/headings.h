#pragma once

// core/read/pdf/headings decides which blocks are headings, and at which level. headings.cpp reads the file's tags and
// bookmarks; steps.h lists the steps that go by the looks of the page.

#include "core/read/pdf/flow/draft_block.h"
#include "core/read/pdf/page/body_type.h"
#include "core/read/pdf/page/outline_entry.h"

namespace chunkscope::pdf {

/// Makes headings of the blocks that a tag or a bookmark names or whose type stands out, and gives them levels: by the
/// tags and the outline, by their numbers, and by the rank of their type. Gives the text of the title on the first
/// page, if any.
std::string markHeadings(std::vector<DraftBlock>& blocks, const std::vector<OutlineEntry>& outline,
                         const BodyType& body, bool recognized);

} // namespace chunkscope::pdf
