#include "core/read/pdf/marks/glyph_repairs.h"

namespace chunkscope::pdf {

namespace {

/// In points. Nobody reads smaller type.
constexpr float smallestType = 1.1F;
/// A scan may carry this many visible glyphs, in a stamp or a header.
constexpr std::size_t longestStamp = 300;
/// A picture over more of the page than this is a scan, or the background of a page with real text.
constexpr float wholePageShare = 0.6F;

bool liesOn(const Glyph& glyph, const std::vector<Box>& areas, float largestArea) {
    const Box reach = Box{glyph.x, glyph.y, glyph.x, glyph.y}.grown(glyph.size / 2);
    return std::any_of(areas.begin(), areas.end(),
                       [&](const Box& area) { return area.touches(reach) && area.area() <= largestArea; });
}

} // namespace

void separateHiddenGlyphs(Collector& collector) {
    PageMarks& marks = collector.marks;
    const auto isPlain = [](const Glyph& glyph) { return glyph.paint == Paint::Ink && glyph.size >= smallestType; };
    const auto plain = static_cast<std::size_t>(std::count_if(marks.glyphs.begin(), marks.glyphs.end(), isPlain));
    const std::size_t others = marks.glyphs.size() - plain;
    // On a page that shows no text at all, what it has is the best that can be had.
    if (others == 0 || plain == 0)
        return;
    constexpr float anySize = std::numeric_limits<float>::max();
    const bool mayBeScan = plain < std::max(others, longestStamp);
    const float largestScan = mayBeScan ? anySize : wholePageShare * marks.width * marks.height;
    const auto isSeen = [&](const Glyph& glyph) {
        if (glyph.paint == Paint::ClippedAway || (glyph.size < smallestType && others < plain))
            return false;
        if (glyph.paint == Paint::White)
            return liesOn(glyph, collector.backdrops, anySize);
        return glyph.paint == Paint::Ink || liesOn(glyph, marks.drawings, largestScan);
    };
    std::vector<Glyph> seen;
    seen.reserve(marks.glyphs.size());
    bool show = true;
    for (Glyph glyph : marks.glyphs) {
        const bool wasShown = std::exchange(show, glyph.attached ? show : isSeen(glyph));
        glyph.afterSpace = glyph.afterSpace || show != wasShown;
        (show ? seen : marks.hiddenGlyphs).push_back(glyph);
    }
    marks.glyphs = std::move(seen);
}

} // namespace chunkscope::pdf
