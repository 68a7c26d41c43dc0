#pragma once

#include "core/read/pdf/flow/draft_block.h"

namespace chunkscope::pdf {

/// Joins paragraphs, list items and tables that go on in the next column or on the next page. What stood between the
/// parts (furniture, footnotes, figures) moves before the whole if it is on the page where that starts, and else after
/// it, so that each page stays one stretch of text.
std::vector<DraftBlock> joinContinuations(std::vector<DraftBlock> blocks, bool recognized);

/// Sets the depth of each list item by how far it is set in.
void nestLists(std::vector<DraftBlock>& blocks);

} // namespace chunkscope::pdf
