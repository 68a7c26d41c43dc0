#pragma once

// core/read/pdf/tables finds tables among a sheet's lines. Rules that belong together make a frame (frame.h), whose
// cells are either drawn (drawn_grid.h) or shown by the alignment of the text (text_grid.h).

#include "core/read/pdf/tables/table.h"

namespace chunkscope::pdf {

/// Takes the tables that have rules around or between their rows out of the sheet's lines.
std::vector<Table> takeRuledTables(Sheet& sheet, bool monospacedBody);

/// Takes the tables that show only by their alignment out of the lines of one column of the sheet.
std::vector<Table> takeUnruledTables(std::vector<Line>& lines, const Sheet& sheet, bool monospacedBody);

} // namespace chunkscope::pdf
