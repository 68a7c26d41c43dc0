#pragma once

#include "core/clean/edit_list.h"
#include "core/text/document.h"
#include "core/text/offset_map.h"

namespace chunkscope::cleaning {

/// The text, blocks, pages, inline furniture and format after edits that do not overlap, whose `changes` are noted. A
/// replacement belongs to the block and the page where its edit starts. Blocks are trimmed, and dropped where nothing
/// is left of them.
Document applyEdits(const Document& document, const EditList& edits, std::vector<OffsetMap::Change>& changes);

} // namespace chunkscope::cleaning
