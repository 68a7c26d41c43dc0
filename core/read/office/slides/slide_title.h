#pragma once

#include "core/read/office/drawings/shape_order.h"

namespace chunkscope::office {

/// For a slide without a title placeholder: takes out the line that stands out at its top, or the far largest one
/// anywhere on it, and gives its text. Empty if no line does.
std::string takeHandMadeTitle(std::vector<PlacedShape>& shapes, double slideHeight);

} // namespace chunkscope::office
