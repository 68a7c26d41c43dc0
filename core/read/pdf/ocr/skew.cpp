#include "core/read/pdf/ocr/skew.h"

#include "core/read/pdf/page/turn.h"

#include <numeric>

namespace chunkscope::pdf {

namespace {

/// Slopes are tried in these steps, up to some seven degrees.
constexpr float slopeStep = 0.002F;
constexpr int mostSteps = 60;
constexpr int fewestSteps = 4;
/// How much more sharply the print must line up than it does on the level.
constexpr double clearGain = 1.25;
/// Of 255: how much lighter than ink the paper two pixels under it is.
constexpr int edgeContrast = 80;
/// Every so many columns of pixels are looked at.
constexpr int columnStep = 6;
constexpr std::size_t mostEdges = 300'000;

float slopeOf(const PageImage& image) {
    std::vector<std::pair<float, float>> lowerEdges;
    for (int y = 0; y + 2 < image.height && lowerEdges.size() < mostEdges; ++y) {
        const std::uint8_t* row = image.pixels.data() + static_cast<std::ptrdiff_t>(y) * image.width;
        for (int x = 0; x < image.width; x += columnStep)
            if (row[x + 2 * image.width] - row[x] > edgeContrast)
                lowerEdges.emplace_back(x, y);
    }
    const float reach = mostSteps * slopeStep * static_cast<float>(image.width) + 1;
    const auto sharpness = [&](int steps) {
        std::vector<double> rows(static_cast<std::size_t>(static_cast<float>(image.height) + 2 * reach) / 2 + 1);
        for (const auto& [x, y] : lowerEdges)
            ++rows[static_cast<std::size_t>(y - static_cast<float>(steps) * slopeStep * x + reach) / 2];
        return std::inner_product(rows.begin(), rows.end(), rows.begin(), 0.0);
    };
    int best = 0;
    double sharpest = clearGain * sharpness(0);
    for (int steps = -mostSteps; steps <= mostSteps; ++steps)
        if (const double found = sharpness(steps); found > sharpest) {
            sharpest = found;
            best = steps;
        }
    return std::abs(best) < fewestSteps ? 0 : static_cast<float>(best) * slopeStep;
}

} // namespace

Skew::Skew(const PageImage& image)
    : slope_(slopeOf(image)), width_(static_cast<float>(image.width)), height_(static_cast<float>(image.height)),
      levelWidth_(std::ceil(width_ + std::abs(slope_) * height_)),
      levelHeight_(std::ceil(height_ + std::abs(slope_) * width_)) {}

PageImage Skew::levelled(PageImage image) const {
    if (slope_ == 0)
        return image;
    PageImage level{static_cast<int>(levelWidth_), static_cast<int>(levelHeight_), 1, {}};
    level.pixels.resize(static_cast<std::size_t>(level.width) * static_cast<std::size_t>(level.height));
    std::uint8_t* target = level.pixels.data();
    for (int row = 0; row < level.height; ++row)
        for (int column = 0; column < level.width; ++column) {
            const float across = static_cast<float>(column) - levelWidth_ / 2;
            const float down = static_cast<float>(row) - levelHeight_ / 2;
            const float x = width_ / 2 + across - slope_ * down;
            const float y = height_ / 2 + down + slope_ * across;
            if (x < 0 || y < 0 || x >= width_ - 1 || y >= height_ - 1) {
                *target++ = UINT8_MAX;
                continue;
            }
            const auto left = static_cast<std::ptrdiff_t>(x);
            const auto top = static_cast<std::ptrdiff_t>(y);
            const std::uint8_t* near = image.pixels.data() + top * image.width + left;
            const auto mixed = [](float from, float to, float share) { return from + share * (to - from); };
            const float share = x - static_cast<float>(left);
            *target++ = static_cast<std::uint8_t>(mixed(mixed(near[0], near[1], share),
                                                        mixed(near[image.width], near[image.width + 1], share),
                                                        y - static_cast<float>(top)));
        }
    return level;
}

Box Skew::original(const Box& shares) const {
    const float across = (shares.midX() - 0.5F) * levelWidth_;
    const float down = (shares.midY() - 0.5F) * levelHeight_;
    const float left = width_ / 2 + across - slope_ * down - shares.width() * levelWidth_ / 2;
    const float top = height_ / 2 + down + slope_ * across - shares.height() * levelHeight_ / 2;
    return sharesOf({left, top, left + shares.width() * levelWidth_, top + shares.height() * levelHeight_}, width_,
                    height_);
}

} // namespace chunkscope::pdf
