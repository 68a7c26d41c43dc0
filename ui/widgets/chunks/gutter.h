#pragma once

#include <cstddef>

class QColor;
class QFont;
class QPainter;
class QRectF;

namespace chunkscope {
struct Result;
}

namespace chunkscope::ui {

/// What the gutter says of one chunk. Lengths are in the recipe's unit.
struct GutterLabel {
    enum class Mark { None, Doubtful, Grave };

    std::size_t chunk = 0;
    std::size_t size = 0;
    std::size_t limit = 1;
    std::size_t context = 0;
    bool estimated = false;
    Mark mark = Mark::None;
    /// How many more chunks start on the same line.
    std::size_t others = 0;
    bool selected = false;
};

/// Draws a chunk's number, its size against the limit in figures and as a meter, and the mark of its findings.
void paintGutterLabel(QPainter& painter, const QRectF& box, const QFont& font, const GutterLabel& label);
/// The same for a chunk of a result.
void paintGutterLabel(QPainter& painter, const QRectF& box, const QFont& font, const Result& result, std::size_t chunk,
                      std::size_t others, bool selected);

/// The bracket around a parent's chunks, at the left edge of `box`. An end that lies elsewhere stays open.
void paintParentBracket(QPainter& painter, const QRectF& box, bool starts, bool ends, const QColor& color);

/// A filled red triangle for a grave finding and a hollow amber one for the others, so that colour is not needed.
void paintFindingMark(QPainter& painter, const QRectF& box, bool grave);

} // namespace chunkscope::ui
