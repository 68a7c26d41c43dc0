#include "core/read/pdf/order/columns.h"

#include <array>
#include <optional>

namespace chunkscope::pdf {

namespace {

/// In ems. Rivers of spaces in justified text are narrower.
constexpr float narrowestGutter = 0.6F;
/// The lines of running text that each side of a gutter must have. One side may have fewer if the other has many.
constexpr float fewestLines = 3;
constexpr float manyLines = 10;
/// No page nests its columns deeper, or has more gaps in a row that could be gutters.
constexpr int deepest = 12;
constexpr std::size_t mostChannels = 48;

using Patches = std::vector<Patch>;

/// Patches that overlap in height, as a range of those sorted from the top.
struct Band {
    std::size_t first = 0;
    std::size_t end = 0;
    Box box;
};

/// White space that runs down through a range of bands.
struct Channel {
    float left = 0;
    float right = 0;
    std::size_t first = 0;
    std::size_t end = 0;
    float proseLeft = 0;
    float proseRight = 0;

    float worth() const {
        const auto [less, more] = std::minmax(proseLeft, proseRight);
        return less >= fewestLines || (less >= 1 && more >= manyLines) ? less + more / 100 : 0;
    }
};

std::vector<Band> bandsOf(Patches& patches) {
    std::sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) { return a.box.top < b.box.top; });
    std::vector<Band> bands;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const Box& box = patches[i].box;
        // Tightly set lines overlap a little.
        if (bands.empty() || box.top >= bands.back().box.bottom - std::min(2.0F, box.height() / 4))
            bands.push_back({i, i, {}});
        bands.back().end = i + 1;
        bands.back().box.add(box);
    }
    return bands;
}

/// The band's gaps, those at its ends included, each with the running text on its two sides.
std::vector<Channel> gapsOf(Patches band, std::size_t index, const Box& all, float narrowest) {
    std::sort(band.begin(), band.end(), [](const Patch& a, const Patch& b) { return a.box.left < b.box.left; });
    float total = 0;
    for (const Patch& patch : band)
        total += patch.prose;
    band.push_back({{all.right, 0, all.right, 0}});
    std::vector<Channel> gaps;
    float reach = all.left;
    float passed = 0;
    for (const Patch& patch : band) {
        if (patch.box.left - reach >= narrowest && gaps.size() < mostChannels)
            gaps.push_back({reach, patch.box.left, index, index + 1, passed, total - passed});
        reach = std::max(reach, patch.box.right);
        passed += patch.prose;
    }
    return gaps;
}

std::optional<Channel> bestGutter(const Patches& patches, const std::vector<Band>& bands, float narrowest) {
    Box all;
    for (const Band& band : bands)
        all.add(band.box);
    Channel best;
    std::vector<Channel> open;
    for (std::size_t b = 0; b < bands.size(); ++b) {
        std::vector<Channel> next;
        // The oldest come first, so that they are the ones that are kept.
        const auto keep = [&](const Channel& channel) {
            const bool known = std::any_of(next.begin(), next.end(), [&](const Channel& other) {
                return other.left == channel.left && other.right == channel.right;
            });
            if (channel.right - channel.left < narrowest || known || next.size() >= mostChannels)
                return;
            next.push_back(channel);
            if (channel.worth() > 0 && channel.worth() >= best.worth())
                best = channel;
        };
        const std::vector<Channel> gaps =
            gapsOf({patches.data() + bands[b].first, patches.data() + bands[b].end}, b, all, narrowest);
        for (const Channel& channel : open)
            for (const Channel& gap : gaps)
                keep({std::max(channel.left, gap.left), std::min(channel.right, gap.right), channel.first, b + 1,
                      channel.proseLeft + gap.proseLeft, channel.proseRight + gap.proseRight});
        std::for_each(gaps.begin(), gaps.end(), keep);
        open = std::move(next);
    }
    return best.worth() > 0 ? std::optional(best) : std::nullopt;
}

/// A gutter runs on past what only happens to leave it free, such as a short heading under the columns or authors
/// side by side above them. White space across the page, and the order of drawing, show where the columns end.
void trim(Channel& gutter, const Patches& patches, const std::vector<Band>& bands, float em, bool rightToLeft) {
    struct Drawn {
        std::array<std::size_t, 2> first{SIZE_MAX, SIZE_MAX};
        std::array<std::size_t, 2> last{};
    };
    const auto including = [&](Drawn drawn, const Band& band) {
        for (std::size_t i = band.first; i < band.end; ++i) {
            const std::size_t side = (patches[i].box.midX() > gutter.left) != rightToLeft ? 1 : 0;
            drawn.first[side] = std::min(drawn.first[side], patches[i].order);
            drawn.last[side] = std::max(drawn.last[side], patches[i].order);
        }
        return drawn;
    };
    std::vector<Drawn> below(gutter.end - gutter.first + 1);
    for (std::size_t b = gutter.end; b-- > gutter.first;)
        below[b - gutter.first] = including(below[b - gutter.first + 1], bands[b]);
    Drawn above;
    for (std::size_t b = gutter.first; b + 1 < gutter.end; ++b) {
        above = including(above, bands[b]);
        const Drawn& rest = below[b + 1 - gutter.first];
        const bool inTurn = above.first[1] != SIZE_MAX && above.first[0] != SIZE_MAX && rest.first[0] != SIZE_MAX &&
                            above.last[0] < above.first[1] && above.last[1] < rest.first[0];
        if (inTurn && bands[b + 1].box.top - bands[b].box.bottom > em) {
            gutter.end = b + 1;
            return;
        }
    }
}

void cut(Patches patches, float em, bool rightToLeft, int depth, std::vector<Patches>& parts) {
    if (patches.empty())
        return;
    const std::vector<Band> bands = bandsOf(patches);
    std::optional<Channel> gutter = depth < deepest ? bestGutter(patches, bands, narrowestGutter * em) : std::nullopt;
    if (!gutter) {
        parts.push_back(std::move(patches));
        return;
    }
    trim(*gutter, patches, bands, em, rightToLeft);
    std::array<Patches, 4> pieces;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const std::size_t side = (patches[i].box.midX() > gutter->left) != rightToLeft ? 2 : 1;
        pieces[i < bands[gutter->first].first ? 0 : i >= bands[gutter->end - 1].end ? 3 : side].push_back(patches[i]);
    }
    for (Patches& piece : pieces)
        cut(std::move(piece), em, rightToLeft, depth + 1, parts);
}

} // namespace

std::vector<std::vector<Patch>> columnsOf(std::vector<Patch> patches, float em, bool rightToLeft) {
    std::vector<Patches> parts;
    cut(std::move(patches), em, rightToLeft, 0, parts);
    return parts;
}

} // namespace chunkscope::pdf
