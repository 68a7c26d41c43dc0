#pragma once

#include "core/read/office/package.h"
#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// A chart's title, its axes' titles and its text boxes, and a table of the values that it last showed: a row for
/// each category and a column for each series.
Pieces readChart(const Part& chart, Package& package);

} // namespace chunkscope::office
