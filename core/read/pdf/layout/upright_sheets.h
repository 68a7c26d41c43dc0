#pragma once

#include "core/read/pdf/layout/page_marks.h"
#include "core/read/pdf/layout/sheet.h"

namespace chunkscope::pdf {

/// The page, turned the way that most of its text runs. A body of text that runs another way gets a further sheet.
/// A page without glyphs gives none.
std::vector<Sheet> uprightSheets(PageMarks marks, std::uint32_t page);

/// Sets the sheet's rules from strokes that are already turned, joining those that continue each other.
void setRules(Sheet& sheet, const std::vector<Box>& strokes);

} // namespace chunkscope::pdf
