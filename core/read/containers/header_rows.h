#pragma once

#include "core/read/containers/cells.h"

namespace chunkscope::containers {

/// How many of a table's top rows name its columns; at least one. A further row does where the file marks it so, where
/// it divides a label that stands over several columns ("Loans" over "Open, Overdue"), or where it gives the units of
/// the figures below it.
std::size_t countHeaderRows(Cells table, const GridShape& shape);

/// Whether a row with few cells, which could be a title, is merged so that it belongs to the header row below it.
bool isMergedIntoHeader(Cells row, Cells header, const GridShape& shape);

} // namespace chunkscope::containers
