#include "core/read/pdf/ocr/scan_image.h"

#include <tuple>

namespace chunkscope::pdf {

namespace {

/// Of 255: the least difference between ink and paper.
constexpr int contrast = 48;
/// In inches: longer than the strokes of any letter of a heading, and thicker than a table's rule.
constexpr float shortestStroke = 0.3F;
constexpr float thickestStroke = 0.025F;

} // namespace

PageImage turnedBack(const PageImage& image, int quarters) {
    const bool swapped = quarters % 2 == 1;
    PageImage turned{swapped ? image.height : image.width, swapped ? image.width : image.height, 1, {}};
    turned.pixels.resize(image.pixels.size());
    const std::ptrdiff_t width = image.width;
    const std::ptrdiff_t last = static_cast<std::ptrdiff_t>(image.pixels.size()) - 1;
    const std::ptrdiff_t origin = quarters == 0   ? 0
                                  : quarters == 1 ? width - 1
                                  : quarters == 2 ? last
                                                  : last + 1 - width;
    const std::ptrdiff_t across = quarters == 0 ? 1 : quarters == 1 ? width : quarters == 2 ? -1 : -width;
    const std::ptrdiff_t down = quarters == 0 ? width : quarters == 1 ? -1 : quarters == 2 ? -width : 1;
    std::uint8_t* target = turned.pixels.data();
    for (std::ptrdiff_t y = 0; y < turned.height; ++y)
        for (std::ptrdiff_t x = 0; x < turned.width; ++x)
            *target++ = image.pixels[static_cast<std::size_t>(origin + x * across + y * down)];
    return turned;
}

bool isBlank(const PageImage& image) {
    const auto [darkest, lightest] = std::minmax_element(image.pixels.begin(), image.pixels.end());
    return *lightest - *darkest < contrast;
}

std::vector<Box> strokesIn(const PageImage& image, int dpi) {
    const auto inPixels = [&](float inches) { return std::max(2, static_cast<int>(inches * static_cast<float>(dpi))); };
    const int shortest = inPixels(shortestStroke);
    const int beside = inPixels(thickestStroke);
    // Where two rules cross, neither has paper beside it.
    const int longestGap = 2 * beside;
    std::vector<Box> strokes;
    for (const bool level : {true, false}) {
        const int length = level ? image.width : image.height;
        const int breadth = level ? image.height : image.width;
        const std::ptrdiff_t along = level ? 1 : image.width;
        const std::ptrdiff_t across = level ? image.width : 1;
        for (int line = beside; line + beside < breadth; ++line) {
            const std::uint8_t* pixel = image.pixels.data() + line * across;
            int start = -1;
            int end = 0;
            for (int at = 0; at <= length; ++at) {
                const std::uint8_t* here = pixel + std::min(at, length - 1) * along;
                const int lighter = std::max(here[-beside * across], here[beside * across]) - *here;
                const int darker = std::min(here[-beside * across], here[beside * across]) - *here;
                const bool crossing = start >= 0 && at - end < longestGap && *here <= pixel[end * along] + contrast / 2;
                if (at < length && darker > contrast / 2 && lighter > contrast) {
                    start = start < 0 ? at : start;
                    end = at;
                } else if (start >= 0 && (at == length || !crossing)) {
                    const auto [from, to, place] = std::tuple<float, float, float>(start, at, line);
                    if (end - start >= shortest)
                        strokes.push_back(level ? Box{from, place, to, place} : Box{place, from, place, to});
                    start = -1;
                }
            }
        }
    }
    return strokes;
}

} // namespace chunkscope::pdf
