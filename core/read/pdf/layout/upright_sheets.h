#pragma once

// core/read/pdf/layout makes words and lines of a page's glyphs. Start with upright_sheets.cpp, which turns the page;
// lines.cpp finds the lines, and words.cpp spells them.

#include "core/read/pdf/page/page_marks.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// The page, turned the way that most of its text runs. A body of text that runs another way gets a further sheet.
/// A page without glyphs gives none. Hidden text is among the first sheet's footers.
std::vector<Sheet> uprightSheets(PageMarks marks, std::uint32_t page);

/// The page's comments, worded as those of a Word file are: "Comment (Author): Text".
std::vector<Line> commentLines(const PageMarks& marks, std::uint32_t page);

/// Sets the sheet's rules from strokes that are already turned, joining those that continue each other.
void setRules(Sheet& sheet, const std::vector<Box>& strokes);

} // namespace chunkscope::pdf
