#pragma once

#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// Rules that belong together, and may be those of a table.
struct Frame {
    Box box;
    std::vector<Rule> level; ///< both kinds are sorted by `at`
    std::vector<Rule> upright;
};

/// Rules belong together if they cross, or if they are equally long and the text between them stands in columns.
/// Smaller frames come first.
std::vector<Frame> framesOf(const Sheet& sheet, bool monospacedBody);

/// Whether a row has several cells. A bullet, a list's number or a formula's number is not one.
bool hasCells(const Row& row);

/// Whether pictures or curves take a real part of the box, as in a chart.
bool holdsDrawing(const Sheet& sheet, const Box& box);

} // namespace chunkscope::pdf
