#pragma once

#include "core/retrieval/tuning/charts.h"

namespace chunkscope {

/// The chart as an inline SVG element with a legend, for the style sheet of the tuning report. It has a series.
/// `choice` labels the recommended point.
std::string chartFigure(const Chart& chart, std::string_view choice, std::string_view caption);

} // namespace chunkscope
