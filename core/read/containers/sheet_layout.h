#pragma once

#include "core/read/containers/cells.h"

namespace chunkscope::containers {

/// Finds the tables on a sheet, above and beside each other, and writes them with their titles and notes as
/// paragraphs. A blank row or column ends a table only where what follows looks like a table of its own.
void addSheet(DocumentBuilder& builder, Cells cells, const GridShape& shape, const Work& work);

} // namespace chunkscope::containers
