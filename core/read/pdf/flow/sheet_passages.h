#pragma once

#include "core/read/pdf/flow/passage.h"
#include "core/read/pdf/layout/body_type.h"

#include <set>

namespace chunkscope::pdf {

/// All of a sheet in reading order: its headers, its paragraphs and tables, its sideways text, its footers.
/// `bookmarks` are the folded titles of those that lead to its page.
std::vector<Passage> passagesOf(Sheet sheet, const BodyType& body, const std::set<std::string>& bookmarks);

} // namespace chunkscope::pdf
