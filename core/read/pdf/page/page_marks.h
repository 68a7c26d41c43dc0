#pragma once

// core/read/pdf/page holds the plain values that every stage of the PDF reader shares. This header has what is drawn
// on a page; sheet.h has the words and lines that are made of it.

#include "core/read/pdf/page/box.h"
#include "core/read/pdf/page/tag.h"

#include <cstdint>
#include <string>
#include <vector>

namespace chunkscope::pdf {

/// How a glyph was painted. Whether a person sees it also depends on what lies behind it.
enum class Paint : std::uint8_t { Ink, White, None, ClippedAway };

struct Glyph {
    char32_t point = 0;
    float x = 0; ///< where it starts on its baseline
    float y = 0;
    float advance = 0;
    float size = 0;
    Tag tag;
    std::int16_t angle = 0; ///< of the writing direction, in degrees clockwise from 0 to 359
    Paint paint = Paint::Ink;
    bool bold = false;
    bool monospaced = false;
    bool italic = false;
    bool math = false;       ///< of a font for formulas
    bool coloured = false;   ///< neither black, grey nor white
    bool struck = false;     ///< a line is drawn through it
    bool attached = false;   ///< a further character of the glyph before it: part of a ligature, or a mark
    bool afterSpace = false; ///< a space was drawn just before it
};

/// A form's check box or radio button, or a small drawn square that may be a check box.
struct CheckBox {
    Box box;
    bool ticked = false;
    bool isField = false;
};

/// A note that someone attached to the page.
struct Comment {
    Box box;
    std::string author;
    std::string text;
};

/// What is drawn on a page, in points from its top left as it is displayed.
struct PageMarks {
    float width = 0;
    float height = 0;
    /// In drawing order, without white space.
    std::vector<Glyph> glyphs;
    /// The same, of text that nobody sees.
    std::vector<Glyph> hiddenGlyphs;
    /// Level and upright strokes, as boxes without thickness.
    std::vector<Box> strokes;
    /// Small filled shapes, which may be bullets.
    std::vector<Box> dots;
    /// Pictures, curves and slanted lines.
    std::vector<Box> drawings;
    /// The pictures that cover a good part of the page.
    std::vector<Box> largePictures;
    std::vector<Box> links;
    std::vector<CheckBox> checkBoxes;
    std::vector<Comment> comments;
    float pictureArea = 0;
    /// The pixels along the longer side of the largest picture.
    int pictureSide = 0;
    /// Very many suggest text that was turned into outlines.
    std::size_t curves = 0;
    /// False if part of the page's content was damaged.
    bool whole = true;
};

} // namespace chunkscope::pdf
