#include "core/read/pdf/layout/vertical_text.h"

#include "core/text/letters.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

constexpr std::int16_t downwards = 90;
/// A shorter stack of glyphs may be a table's label or its column of single characters.
constexpr std::size_t shortestColumn = 7;
/// In ems: the step from one glyph to the next in a column. The rows of a table or a list are further apart.
constexpr float shortestStep = 0.45F;
constexpr float longestStep = 1.22F;
/// How far a square glyph reaches above its baseline, and where the baseline of turned text lies beside its middle.
constexpr float squareAscent = 0.88F;
constexpr float baselineOffset = 0.3F;
/// So many digits or letters may stand upright side by side in one square of a column.
constexpr std::size_t mostInASquare = 3;

bool isUprightSquare(const Glyph& glyph) {
    return glyph.angle == 0 && isSquareGlyph(glyph.point);
}

/// Writers move a comma or a full stop to the top right of its square, where the font has no vertical form.
bool isMovedStop(const Glyph& glyph) {
    return isOneOf(glyph.point, U"、。，．");
}

bool standsUnder(const Glyph& above, const Glyph& glyph) {
    const float slack = isMovedStop(above) || isMovedStop(glyph) ? 0.7F : 0;
    const float step = (glyph.y - above.y) / above.size;
    return isUprightSquare(above) && isUprightSquare(glyph) && step > shortestStep - slack / 2 &&
           step < longestStep + slack && std::abs(glyph.x - above.x) < (0.2F + slack) * above.size;
}

bool standsBeside(const Glyph& before, const Glyph& glyph) {
    return before.angle == 0 && glyph.angle == 0 && std::abs(glyph.y - before.y) < 0.2F * glyph.size &&
           glyph.x > before.x && glyph.x < before.x + before.advance + glyph.size / 2;
}

void turnDownwards(Glyph& glyph, float middle) {
    glyph.x = middle - baselineOffset * glyph.size;
    glyph.y -= squareAscent * glyph.size;
    glyph.advance = glyph.size;
    glyph.angle = downwards;
}

/// On a vertical page, what stands upright by itself is part of a column too: a short column, or a number in a square.
void turnTheRest(std::vector<Glyph>& glyphs) {
    for (std::size_t first = 0, end = 0; first < glyphs.size(); first = end) {
        for (end = first + 1; end < glyphs.size() && standsBeside(glyphs[end - 1], glyphs[end]);)
            ++end;
        Glyph& glyph = glyphs[first];
        const float right = glyphs[end - 1].x + glyphs[end - 1].advance;
        const float middle = (glyph.x + right) / 2;
        const auto isInColumnOf = [&](std::size_t i) {
            return i < glyphs.size() && glyphs[i].angle == downwards && std::abs(glyphs[i].x - middle) < glyph.size &&
                   std::abs(glyphs[i].y - glyph.y) < 2.5F * glyph.size;
        };
        if (glyph.angle != 0 || end - first > mostInASquare || right - glyph.x > 1.3F * glyph.size ||
            (!isSquareGlyph(glyph.point) && !isInColumnOf(first - 1) && !isInColumnOf(end)))
            continue;
        turnDownwards(glyph, middle);
        for (std::size_t i = first + 1; i < end; ++i) {
            const char32_t point = glyphs[i].point;
            glyphs[i] = glyph;
            glyphs[i].point = point;
            glyphs[i].attached = true;
        }
    }
}

} // namespace

void findVerticalText(std::vector<Glyph>& glyphs) {
    std::vector<std::pair<std::size_t, std::size_t>> stacks;
    std::size_t inColumns = 0;
    std::size_t stacked = 0;
    std::size_t squares = 0;
    for (std::size_t first = 0, end = 0; first < glyphs.size(); first = end) {
        end = first + 1;
        if (!isUprightSquare(glyphs[first]))
            continue;
        while (end < glyphs.size() && standsUnder(glyphs[end - 1], glyphs[end]))
            ++end;
        squares += end - first;
        if (end - first > 1) {
            stacks.emplace_back(first, end);
            stacked += end - first;
            inColumns += end - first >= shortestColumn ? end - first : 0;
        }
    }
    if (inColumns == 0)
        return;
    const bool isVerticalPage = 2 * stacked > squares;
    for (const auto& [first, end] : stacks) {
        if (!isVerticalPage && end - first < shortestColumn)
            continue;
        const Glyph lead = glyphs[isMovedStop(glyphs[first]) ? first + 1 : first];
        for (std::size_t i = first; i < end; ++i) {
            turnDownwards(glyphs[i], lead.x + lead.advance / 2);
            if (i > first && isMovedStop(glyphs[i]))
                glyphs[i].y = std::max(glyphs[i].y, glyphs[i - 1].y + glyphs[i - 1].advance);
        }
    }
    if (isVerticalPage)
        turnTheRest(glyphs);
}

} // namespace chunkscope::pdf
