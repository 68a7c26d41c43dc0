#pragma once

#include "core/read/office/office.h"
#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// Where a shape stands among its siblings.
struct Frame {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
};

/// None for a placeholder that leaves its place to the layout.
std::optional<Frame> frameOf(Xml shape);

struct PlacedShape {
    std::optional<Frame> frame;
    Pieces pieces;
};

/// The shapes' text in the file's order, which keeps columns together, except that no shape comes before one that
/// stands over it on the slide.
Pieces inReadingOrder(std::vector<PlacedShape> shapes);

} // namespace chunkscope::office
