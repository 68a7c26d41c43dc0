#include "core/read/office/drawings/shape_order.h"

#include <utility>

namespace chunkscope::office {

namespace {

/// Every pair is compared. A slide with more texts than this is a map or a plan, which has no reading order.
constexpr std::size_t mostOrderedShapes = 200;

/// Frames are often larger than their text, so they may overlap up to each other's middle.
bool standsOver(const PlacedShape& upper, const PlacedShape& lower) {
    if (!upper.frame || !lower.frame)
        return false;
    const Frame& a = *upper.frame;
    const Frame& b = *lower.frame;
    return a.left < b.right && b.left < a.right && a.bottom < (b.top + b.bottom) / 2 && (a.top + a.bottom) / 2 < b.top;
}

/// The depth is at most `mostOrderedShapes`.
void addAfterThoseOverIt(std::vector<PlacedShape>& shapes, std::size_t index, Pieces& pieces) {
    PlacedShape shape = std::exchange(shapes[index], {});
    for (std::size_t other = 0; shapes.size() <= mostOrderedShapes && other < shapes.size(); ++other)
        if (standsOver(shapes[other], shape))
            addAfterThoseOverIt(shapes, other, pieces);
    append(pieces, std::move(shape.pieces));
}

} // namespace

std::optional<Frame> frameOf(Xml shape) {
    const Xml transform = shape["xfrm"] ? shape["xfrm"] : shape[shape.is("grpSp") ? "grpSpPr" : "spPr"]["xfrm"];
    const auto x = transform["off"].integer("x");
    const auto y = transform["off"].integer("y");
    if (!x || !y)
        return std::nullopt;
    const double left = *x;
    const double top = *y;
    return Frame{left, top, left + static_cast<double>(transform["ext"].count("cx")),
                 top + static_cast<double>(transform["ext"].count("cy"))};
}

Pieces inReadingOrder(std::vector<PlacedShape> shapes) {
    std::erase_if(shapes, [](const PlacedShape& shape) { return shape.pieces.empty(); });
    Pieces pieces;
    for (std::size_t index = 0; index < shapes.size(); ++index)
        addAfterThoseOverIt(shapes, index, pieces);
    return pieces;
}

} // namespace chunkscope::office
