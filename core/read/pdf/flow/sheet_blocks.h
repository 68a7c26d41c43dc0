#pragma once

// core/read/pdf/flow turns lines into running text. This header groups a sheet's lines into DraftBlocks,
// continuations.h joins those that go on in the next column or page, and block_writer.h writes the Document.

#include "core/read/pdf/flow/draft_block.h"
#include "core/read/pdf/page/body_type.h"

#include <set>

namespace chunkscope::pdf {

/// All of a sheet in reading order: its headers, its paragraphs and tables, its sideways text, its comments, its
/// footers. `bookmarks` are the folded titles of those that lead to its page.
std::vector<DraftBlock> blocksOf(Sheet sheet, const BodyType& body, const std::set<std::string>& bookmarks);

} // namespace chunkscope::pdf
