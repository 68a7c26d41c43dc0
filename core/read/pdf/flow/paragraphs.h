#pragma once

#include "core/read/pdf/flow/draft_block.h"
#include "core/read/pdf/page/body_type.h"

#include <set>

namespace chunkscope::pdf {

/// What the lines of a column are judged against.
struct Setting {
    const BodyType& body;
    Box column;
    bool recognized = false;
    /// The folded titles of the bookmarks that lead to this page. A line that is one stands alone.
    const std::set<std::string>& bookmarks;
};

/// Groups rows that follow each other in a column into paragraphs, list items and code.
std::vector<DraftBlock> paragraphsOf(std::vector<Line> rows, const Setting& setting);

/// Whether two sizes of type are the same to the eye, or to the accuracy of OCR.
bool sameSize(float a, float b, bool recognized);

/// Whether the line starts with a bullet or a list's number, and has more after it.
bool startsItem(const Line& line);

} // namespace chunkscope::pdf
