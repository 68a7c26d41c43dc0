#include "core/read/pdf/marks/paths.h"

#include <cmath>

// MuPDF calls all of this, and may leave it by longjmp: no function here has an object with a destructor on its stack.
namespace chunkscope::pdf {

namespace {

/// A filled shape up to this thick, in points, is a drawn line.
constexpr float thickestRule = 3.2F;
/// A segment whose ends differ by less than this, in points, is level or upright.
constexpr float straight = 0.6F;
/// The sides of a bullet, in points.
constexpr float smallestDot = 2;
constexpr float largestDot = 7;
/// More drawings than this on a page are taken as one.
constexpr std::size_t mostDrawings = 256;
constexpr std::size_t mostBackdrops = 1024;
/// The sides of a drawn check box, in points.
constexpr float smallestCheckBox = 5.5F;
constexpr float largestCheckBox = 18;
/// More small squares or ticks than this are a pattern or a chart.
constexpr std::size_t mostCheckBoxes = 400;
/// The share of the page from which a picture is large.
constexpr float largePictureShare = 0.18F;
/// The darkness up to which a box's fill is only a shading, and from which it is black.
constexpr float lightFill = 0.3F;
constexpr float blackFill = 0.8F;

void addDrawing(Collector& collector, const Box& box) {
    std::vector<Box>& drawings = collector.marks.drawings;
    if (!drawings.empty() && drawings.back().touches(box))
        drawings.back().add(box);
    else
        collector.addCapped(drawings, box, mostDrawings);
}

/// Whether a light square is painted over a darker one, and leaves only a thin rim of it.
bool formOutline(const FilledSquare& under, const FilledSquare& over) {
    constexpr float widestRim = 1.5F;
    const float rim = (under.box.width() - over.box.width()) / 2;
    return under.ink.darkness >= lightFill && over.ink.darkness < lightFill && rim > 0 && rim <= widestRim &&
           under.box.holdsMiddleOf(over.box);
}

/// Follows a path, one closed or open figure at a time.
struct Pen {
    Collector& collector;
    fz_matrix transform;
    Box visible;
    bool filling;
    Ink ink;
    fz_point start{};
    fz_point at{};
    Box figure{};
    bool bent = false;
    int straightSides = 0;
    int slantedSides = 0;

    void stroke(const Box& box) const {
        const Box seen = box.common(visible);
        if (!seen.empty() && seen.width() + seen.height() > 0)
            collector.add(collector.marks.strokes, seen);
    }

    void reach(fz_point to) {
        figure.add({at.x, at.y, at.x, at.y});
        figure.add({to.x, to.y, to.x, to.y});
        at = to;
    }

    void lineTo(fz_point to) {
        const Box box{std::min(at.x, to.x), std::min(at.y, to.y), std::max(at.x, to.x), std::max(at.y, to.y)};
        const bool slanted = box.width() >= straight && box.height() >= straight;
        slantedSides += slanted ? 1 : 0;
        straightSides += !slanted && box.width() + box.height() > smallestCheckBox / 2 ? 1 : 0;
        if (slanted)
            bent = true;
        else if (!filling && box.width() > box.height())
            stroke({box.left, box.midY(), box.right, box.midY()});
        else if (!filling)
            stroke({box.midX(), box.top, box.midX(), box.bottom});
        reach(to);
    }

    void noteCheckBoxPart(const Box& box, float thin, float thick) const {
        std::vector<CheckBox>& outlined = collector.marks.checkBoxes;
        const bool isSquare = thin >= smallestCheckBox && thick < 1.15F * thin && straightSides >= 3;
        if (thick > largestCheckBox || !visible.holdsMiddleOf(box))
            return;
        if (slantedSides > 0 && collector.ticks.size() < mostCheckBoxes)
            collector.add(collector.ticks, box);
        else if (isSquare && filling && collector.filledSquares.size() < mostCheckBoxes)
            collector.add(collector.filledSquares, {box, ink});
        else if (isSquare && !filling && outlined.size() < mostCheckBoxes)
            collector.add(outlined, CheckBox{box});
    }

    void finishFigure() {
        const Box box = std::exchange(figure, {});
        const bool wasBent = std::exchange(bent, false);
        if (box.empty())
            return;
        const float thin = std::min(box.width(), box.height());
        const float thick = std::max(box.width(), box.height());
        noteCheckBoxPart(box, thin, thick);
        straightSides = slantedSides = 0;
        if (thin >= smallestDot && thick <= largestDot && thick < 1.2F * thin && (filling || wasBent))
            collector.add(collector.marks.dots, box);
        else if (filling && thin <= thickestRule && box.width() > box.height())
            stroke({box.left, box.midY(), box.right, box.midY()});
        else if (filling && thin <= thickestRule)
            stroke({box.midX(), box.top, box.midX(), box.bottom});
        else if (wasBent)
            addDrawing(collector, box.common(visible));
    }
};

} // namespace

void addPath(fz_context* context, fz_device* device, const fz_path* path, fz_matrix transform, const Ink* fill) {
    fz_path_walker walker{};
    walker.moveto = [](fz_context*, void* data, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.finishFigure();
        pen.start = pen.at = fz_transform_point({x, y}, pen.transform);
    };
    walker.lineto = [](fz_context*, void* data, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.lineTo(fz_transform_point({x, y}, pen.transform));
    };
    walker.curveto = [](fz_context*, void* data, float, float, float, float, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.bent = true;
        ++pen.collector.marks.curves;
        pen.reach(fz_transform_point({x, y}, pen.transform));
    };
    walker.closepath = [](fz_context*, void* data) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.lineTo(pen.start);
    };
    Pen pen{collectorOf(device), transform, visiblePart(context, device), fill != nullptr,
            fill != nullptr ? *fill : Ink()};
    fz_walk_path(context, path, &walker, &pen);
    pen.finishFigure();
}

void addPicture(fz_context* context, fz_device* device, fz_image* image, fz_matrix transform) {
    Collector& collector = collectorOf(device);
    const fz_rect place = fz_transform_rect(fz_unit_rect, transform);
    const Box box = visiblePart(context, device).common(boxOf(place));
    if (!(box.area() > 0))
        return;
    // Old versions of TeX's drivers draw rules as stretched pixels.
    if (box.height() <= thickestRule && std::min(image->w, image->h) == 1)
        return collector.add(collector.marks.strokes, {box.left, box.midY(), box.right, box.midY()});
    if (box.width() <= thickestRule && std::min(image->w, image->h) == 1)
        return collector.add(collector.marks.strokes, {box.midX(), box.top, box.midX(), box.bottom});
    collector.marks.pictureArea += box.area();
    if (box.area() > largePictureShare * collector.page().area())
        collector.addCapped(collector.marks.largePictures, box, mostDrawings);
    addBackdrop(context, device, place);
    collector.marks.pictureSide = std::max({collector.marks.pictureSide, image->w, image->h});
    addDrawing(collector, box);
}

void judgeDrawnBoxes(Collector& collector) {
    const auto holdsTick = [&](const Box& square) {
        return std::any_of(collector.ticks.begin(), collector.ticks.end(), [&](const Box& tick) {
            return square.holdsMiddleOf(tick) && tick.width() > square.width() / 3;
        });
    };
    for (std::size_t i = 1; i < collector.filledSquares.size(); ++i)
        if (formOutline(collector.filledSquares[i - 1], collector.filledSquares[i]))
            collector.marks.checkBoxes.push_back({collector.filledSquares[i - 1].box});
    std::vector<CheckBox> judged;
    for (CheckBox box : collector.marks.checkBoxes) {
        Ink fill{.darkness = 0};
        for (const FilledSquare& square : collector.filledSquares)
            fill = box.box.holdsMiddleOf(square.box) ? square.ink : fill;
        if (!box.isField)
            box.ticked = holdsTick(box.box) || (fill.darkness > blackFill && !fill.coloured);
        if (box.isField || box.ticked || fill.darkness < lightFill)
            judged.push_back(box);
    }
    for (const FilledSquare& square : collector.filledSquares)
        if (holdsTick(square.box))
            judged.push_back({square.box, true});
    // Black squares by themselves are bullets.
    const bool allBlack = std::all_of(judged.begin(), judged.end(), [&](const CheckBox& box) {
        return !box.isField && box.ticked && !holdsTick(box.box);
    });
    collector.marks.checkBoxes = allBlack ? std::vector<CheckBox>() : std::move(judged);
}

void addBackdrop(fz_context* context, fz_device* device, fz_rect area) {
    Collector& collector = collectorOf(device);
    if (std::min(area.x1 - area.x0, area.y1 - area.y0) > thickestRule)
        collector.addCapped(collector.backdrops, visiblePart(context, device).common(boxOf(area)), mostBackdrops);
}

} // namespace chunkscope::pdf
