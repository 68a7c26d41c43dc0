#pragma once

#include "core/read/containers/cells.h"

namespace chunkscope::containers {

/// Writes a pipe table without its blank rows and columns. A cell that is merged down over several rows of the body is
/// written in each of them, so that a row makes sense alone. A table that would be nearly all padding is written as a
/// paragraph a row, each value after its column's name, with a warning.
void addTable(DocumentBuilder& builder, Cells cells, const GridShape& shape, const Work& work);

} // namespace chunkscope::containers
