#pragma once

#include "core/read/pdf/tables/table.h"
#include "core/text/document.h"

namespace chunkscope::pdf {

/// What will be one block of the document.
struct DraftBlock {
    BlockKind kind = BlockKind::Paragraph;
    std::vector<Line> lines; ///< none in a table
    Table table;
    std::uint32_t page = 0; ///< on which it starts
    /// As Block::level. A heading has 0 until the outline or the ranking gives it one.
    int level = 0;
    /// Its last line runs up to the column's edge, so that the text may go on elsewhere.
    bool endsFull = false;
    /// Its first line is set in from the column's edge.
    bool indented = false;
    bool inDrawing = false;
    /// How far down its last page it ends, as a share of the height.
    float endDepth = 0;
    /// The edge of its column at which lines start, for the depth of lists.
    float columnStart = 0;
    /// Around all the lines of its column.
    Box column;
    bool underlined = false;

    float size() const { return lines.front().size; }
    std::string text() const;
};

inline std::string DraftBlock::text() const {
    std::string text;
    for (const Line& line : lines)
        text += (text.empty() ? "" : " ") + line.text();
    return text;
}

/// Where a line starts and ends in its reading direction: on a right-to-left page these are its edges negated.
inline float startOf(const Box& box, bool rightToLeft) {
    return rightToLeft ? -box.right : box.left;
}

inline float endOf(const Box& box, bool rightToLeft) {
    return rightToLeft ? -box.left : box.right;
}

} // namespace chunkscope::pdf
