#pragma once

#include "core/read/pdf/layout/box.h"

#include <cstdint>
#include <vector>

namespace chunkscope::pdf {

struct Glyph {
    char32_t point = 0;
    float x = 0; ///< where it starts on its baseline
    float y = 0;
    float advance = 0;
    float size = 0;
    std::int16_t angle = 0; ///< of the writing direction, in degrees clockwise from 0 to 359
    bool bold = false;
    bool monospaced = false;
    bool attached = false;   ///< a further character of the glyph before it: part of a ligature, or a mark
    bool afterSpace = false; ///< a space was drawn just before it
};

/// What is drawn on a page, in points from its top left as it is displayed.
struct PageMarks {
    float width = 0;
    float height = 0;
    /// In drawing order, without white space.
    std::vector<Glyph> glyphs;
    /// Level and upright strokes, as boxes without thickness.
    std::vector<Box> strokes;
    /// Small filled shapes, which may be bullets.
    std::vector<Box> dots;
    /// Pictures, curves and slanted lines.
    std::vector<Box> drawings;
    float pictureArea = 0;
    /// The pixels along the longer side of the largest picture.
    int pictureSide = 0;
    /// Very many suggest text that was turned into outlines.
    std::size_t curves = 0;
    /// False if part of the page's content was damaged.
    bool whole = true;
};

} // namespace chunkscope::pdf
