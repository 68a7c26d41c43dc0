#include "core/read/pdf/layout/glyph_marks.h"
#include "core/text/letters.h"

#include <numeric>

namespace chunkscope::pdf {

namespace {

// In ems above the baseline. An underline lies lower, and the bar over a denominator higher.
constexpr float lowestStrike = 0.13F;
constexpr float highestStrike = 0.48F;
/// In ems: a strike may run on over a space. A rule or a chart's line that happens to cross text runs on further.
constexpr float longestOverhang = 0.9F;
/// The share of a strike that has glyphs under it.
constexpr float leastStruck = 0.5F;
/// In points. TeX draws a strike as many short pieces, which agree this well.
constexpr float samePiece = 0.4F;

struct Strike {
    Box box;
    Box text;
    float covered = 0;
    float em = 0;
    bool hasWriting = false;

    bool crosses(const Glyph& glyph) const {
        const float middle = glyph.x + glyph.advance / 2;
        return middle >= box.left && middle <= box.right;
    }

    bool holds() const {
        return hasWriting && covered > leastStruck * box.width() && text.left - box.left < longestOverhang * em &&
               box.right - text.right < longestOverhang * em;
    }
};

/// The level strokes, joined where they continue each other, from the top. `strikeOf` gets each stroke's place there.
std::vector<Strike> joinedStrokes(const std::vector<Box>& strokes, std::vector<std::size_t>& strikeOf) {
    std::vector<std::size_t> order(strokes.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return strokes[i].height() > 0; });
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return strokes[a].top < strokes[b].top; });
    std::vector<Strike> strikes;
    for (auto row = order.begin(); row != order.end();) {
        const float y = strokes[*row].top;
        const auto end = std::find_if(row, order.end(), [&](auto i) { return strokes[i].top > y + samePiece; });
        std::sort(row, end, [&](auto a, auto b) { return strokes[a].left < strokes[b].left; });
        for (const std::size_t first = strikes.size(); row != end; ++row) {
            const Box piece{strokes[*row].left, y, strokes[*row].right, y};
            if (strikes.size() == first || piece.left > strikes.back().box.right + samePiece)
                strikes.emplace_back();
            strikes.back().box.add(piece);
            strikeOf[*row] = strikes.size() - 1;
        }
    }
    return strikes;
}

/// Calls `use` for each glyph and each stroke that passes through it.
template <class Use>
void forEachCrossing(std::vector<Glyph>& glyphs, std::vector<Strike>& strikes, const Use& use) {
    // More strokes than this at the height of one line are a hatching.
    constexpr std::ptrdiff_t mostOnALine = 64;
    auto first = strikes.end();
    auto end = strikes.end();
    const Glyph* searched = nullptr;
    for (Glyph& glyph : glyphs) {
        if (searched == nullptr || searched->y != glyph.y || searched->size != glyph.size) {
            const auto firstBelow = [&](float ems) {
                return std::partition_point(strikes.begin(), strikes.end(), [&](const Strike& strike) {
                    return strike.box.top < glyph.y - ems * glyph.size;
                });
            };
            first = firstBelow(highestStrike);
            end = firstBelow(lowestStrike);
            end = end - first > mostOnALine ? first : end;
            searched = &glyph;
        }
        for (auto strike = first; strike != end; ++strike)
            if (strike->crosses(glyph))
                use(glyph, *strike);
    }
}

} // namespace

std::vector<bool> markStruckGlyphs(std::vector<Glyph>& glyphs, const std::vector<Box>& strokes) {
    std::vector<bool> isStrike(strokes.size());
    std::vector<std::size_t> strikeOf(strokes.size(), SIZE_MAX);
    std::vector<Strike> strikes = joinedStrokes(strokes, strikeOf);
    if (strikes.empty())
        return isStrike;
    forEachCrossing(glyphs, strikes, [](const Glyph& glyph, Strike& strike) {
        strike.text.add({glyph.x, glyph.y, glyph.x + glyph.advance, glyph.y});
        strike.covered += glyph.advance;
        strike.em = std::max(strike.em, glyph.size);
        strike.hasWriting = strike.hasWriting || (isAlphanumeric(glyph.point) && !glyph.math);
    });
    if (std::none_of(strikes.begin(), strikes.end(), [](const Strike& strike) { return strike.holds(); }))
        return isStrike;
    forEachCrossing(glyphs, strikes,
                    [](Glyph& glyph, const Strike& strike) { glyph.struck = glyph.struck || strike.holds(); });
    for (std::size_t i = 0; i < strokes.size(); ++i)
        isStrike[i] = strikeOf[i] != SIZE_MAX && strikes[strikeOf[i]].holds();
    return isStrike;
}

} // namespace chunkscope::pdf
