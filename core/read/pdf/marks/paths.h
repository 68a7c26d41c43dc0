#pragma once

#include "core/read/pdf/marks/collector.h"

namespace chunkscope::pdf {

/// Sorts the figures of a path into strokes, dots, drawings and the parts of check boxes. `fill` is null for a
/// path that is stroked.
void addPath(fz_context* context, fz_device* device, const fz_path* path, fz_matrix transform, const Ink* fill);

/// Once the page has been played: a small square is a ticked box if a tick lies in it or it is outlined and blacked
/// out, and no box at all if it is filled with a colour, as in a chart's legend. A light square painted
/// just inside a dark one counts as an outlined one.
void judgeDrawnBoxes(Collector& collector);

void addPicture(fz_context* context, fz_device* device, fz_image* image, fz_matrix transform);

/// Notes that white text would show on the visible part of this area.
void addBackdrop(fz_context* context, fz_device* device, fz_rect area);

} // namespace chunkscope::pdf
