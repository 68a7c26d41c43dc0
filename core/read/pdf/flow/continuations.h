#pragma once

#include "core/read/pdf/flow/passage.h"

namespace chunkscope::pdf {

/// Joins paragraphs, list items and tables that go on in the next column or on the next page. What stood between the
/// parts (furniture, footnotes, figures) moves before the whole if it is on the page where that starts, and else after
/// it, so that each page stays one stretch of text.
std::vector<Passage> joinContinuations(std::vector<Passage> passages, bool recognized);

/// Sets the depth of each list item by how far it is set in.
void nestLists(std::vector<Passage>& passages);

} // namespace chunkscope::pdf
