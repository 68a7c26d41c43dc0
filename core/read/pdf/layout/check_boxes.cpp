#include "core/read/pdf/layout/glyph_marks.h"
#include "core/read/pdf/page/sheet.h"
#include "core/text/letters.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// In ems: how far from a drawn square its label may start.
constexpr float labelReach = 1.5F;
/// No form has more on a page, and each costs a walk through the page's glyphs.
constexpr std::size_t mostBoxesOnAPage = 1000;

Box inkOf(const Glyph& glyph) {
    return {glyph.x, glyph.y - 0.7F * glyph.size, glyph.x + glyph.advance, glyph.y};
}

bool isTickGlyph(const Glyph& glyph) {
    return isOneOf(glyph.point, U"xX×✓✔✕✖✗✘☒☑");
}

/// Keeps one of the boxes that lie on each other, a field if there is one. Squares that share a side are a grid.
std::vector<CheckBox> distinct(std::vector<CheckBox> boxes) {
    boxes.resize(std::min(boxes.size(), mostBoxesOnAPage));
    std::stable_partition(boxes.begin(), boxes.end(), [](const CheckBox& box) { return box.isField; });
    std::vector<CheckBox> kept;
    for (const CheckBox& box : boxes) {
        const auto isSame = [&](const CheckBox& other) { return other.box.holdsMiddleOf(box.box); };
        const auto adjoins = [&](const CheckBox& other) {
            return !isSame(other) && other.box.grown(0.5F).touches(box.box);
        };
        if (box.isField ||
            (std::none_of(kept.begin(), kept.end(), isSame) && std::none_of(boxes.begin(), boxes.end(), adjoins)))
            kept.push_back(box);
    }
    return kept;
}

bool addCheckBox(std::vector<Glyph>& glyphs, CheckBox found) {
    const Box& box = found.box;
    const auto isInside = [&](const Glyph& glyph) { return box.holdsMiddleOf(inkOf(glyph)); };
    auto label = glyphs.end();
    float gap = std::numeric_limits<float>::max();
    for (auto glyph = glyphs.begin(); glyph != glyphs.end(); ++glyph) {
        const Box ink = inkOf(*glyph);
        if (glyph->attached || ink.overlapY(box) < std::min(ink.height(), box.height()) / 2)
            continue;
        if (isInside(*glyph) && !found.isField && !isTickGlyph(*glyph))
            return false;
        found.ticked = found.ticked || (isInside(*glyph) && !found.isField);
        if (!isInside(*glyph) && -ink.overlapX(box) < gap) {
            gap = -ink.overlapX(box);
            label = glyph;
        }
    }
    const bool hasLabel = label != glyphs.end();
    if (!found.isField && (!hasLabel || gap < 0 || gap > labelReach * label->size || box.height() > 2 * label->size))
        return false;
    Glyph sign{.point = found.ticked ? U'☒' : U'☐',
               .x = box.left,
               .y = hasLabel ? label->y : box.top + ascent * box.height(),
               .advance = box.width(),
               .size = hasLabel ? label->size : box.height(),
               .tag = hasLabel ? label->tag : Tag(),
               .afterSpace = true};
    if (hasLabel && label->x < box.left)
        label = std::find_if(label + 1, glyphs.end(), [](const Glyph& glyph) { return !glyph.attached; });
    const auto added = label - glyphs.begin();
    glyphs.insert(label, sign);
    // What the page itself has printed there is replaced.
    const Glyph* const own = glyphs.data() + added;
    std::vector<Glyph> kept;
    kept.reserve(glyphs.size());
    for (const Glyph& glyph : glyphs)
        if (&glyph == own || !isInside(glyph) || (isAlphanumeric(glyph.point) && !isTickGlyph(glyph)))
            kept.push_back(glyph);
    glyphs = std::move(kept);
    return true;
}

} // namespace

std::vector<Box> addCheckBoxes(std::vector<Glyph>& glyphs, std::vector<CheckBox> boxes) {
    std::vector<Box> added;
    for (const CheckBox& box : distinct(std::move(boxes)))
        if (addCheckBox(glyphs, box))
            added.push_back(box.box);
    return added;
}

} // namespace chunkscope::pdf
