#pragma once

#include "core/read/pdf/flow/passage.h"
#include "core/read/pdf/layout/body_type.h"
#include "core/read/pdf/outline_entry.h"

namespace chunkscope::pdf {

/// Makes headings of the passages that a bookmark names or whose type stands out, and gives them levels: by the
/// outline, by their numbers, and by the rank of their type. Gives the text of the title on the first page, if any.
std::string markHeadings(std::vector<Passage>& passages, const std::vector<OutlineEntry>& outline, const BodyType& body,
                         bool recognized);

} // namespace chunkscope::pdf
