#pragma once

#include "core/read/pdf/page/box.h"
#include "core/read/pdf/page/tag.h"

#include <cstdint>
#include <string>
#include <vector>

namespace chunkscope::pdf {

/// How far type reaches above and below its baseline, in ems.
constexpr float ascent = 0.8F;
constexpr float descent = 0.22F;

/// Text without white space. In scripts that use no spaces each character is a word.
struct Word {
    std::string text;
    Box box;   ///< on the sheet
    Box shown; ///< on the displayed page, as shares of its sides
    float baseline = 0;
    float size = 0;
    std::uint32_t page = 0;
    bool bold = false;
    bool monospaced = false;
    bool italic = false;
    bool math = false; ///< some of it is in a font for formulas
    bool coloured = false;
    bool struck = false;
    bool repeated = false; ///< a copy, as a merged cell's label is in its further rows
    bool glued = false;    ///< no space parts it from the word before
    bool endsLine = false; ///< set once lines are joined
    Tag tag;
};

/// Words on one baseline, in logical order. At first a line ends at every wide gap, so that no line crosses a gutter.
struct Line {
    std::vector<Word> words;
    Box box;
    float baseline = 0; ///< this and the size are those of most of its text
    float size = 0;
    std::size_t order = 0;   ///< when it was drawn
    bool bold = false;       ///< nearly all of it
    bool monospaced = false; ///< nearly all of it
    bool italic = false;     ///< most of it
    bool coloured = false;   ///< most of it, and it is no link
    bool isLink = false;
    bool isFormula = false; ///< the joined rows of a display formula
    bool rightToLeft = false;
    bool sideways = false; ///< it does not run along the sheet
    Tag tag;               ///< of most of its text

    /// Sets the box, the baseline and the type from the words, of which there is at least one.
    void measure();
    /// Takes the words of a line that follows on the same row.
    void append(Line&& other);
    std::string text() const;
};

/// A drawn line that is level (`at` is its y) or upright (`at` is its x).
struct Rule {
    float at = 0;
    float from = 0;
    float to = 0;

    float length() const { return to - from; }
    bool covers(float place) const { return from <= place && place <= to; }
};

/// A page turned so that its text is upright. A page with text in two directions, or from two sources, gives two.
struct Sheet {
    std::uint32_t page = 0;
    Box bounds;
    std::vector<Line> lines;
    std::vector<Rule> levelRules; ///< both kinds are sorted by `at`
    std::vector<Rule> uprightRules;
    std::vector<Box> drawings;
    std::vector<Line> headers; ///< furniture that comes before the content
    std::vector<Line> footers;
    std::vector<Line> comments; ///< one line for each
    /// From OCR: sizes are rough, and the lines come in reading order.
    bool recognized = false;
};

/// Whether two lines stand beside each other on one row of text.
bool onOneRow(const Line& a, const Line& b);

using Row = std::vector<const Line*>;

/// The lines in rows from the top, each from the left.
std::vector<Row> rowsOf(std::vector<const Line*> lines);
std::vector<Row> rowsOf(const std::vector<Line>& lines);
Box boxOf(const Row& row);

/// One line from those of a row, in their reading direction.
Line joinedRow(std::vector<Line> row);

/// Removes the lines whose place in `taken` is set.
void removeLines(std::vector<Line>& lines, const std::vector<bool>& taken);

/// Whether most of the text runs from right to left.
bool mostlyRightToLeft(const std::vector<Line>& lines);

} // namespace chunkscope::pdf
