#pragma once

#include <cstddef>

class QFont;
class QPainter;
class QRectF;

namespace chunkscope {
struct Result;
}

namespace chunkscope::ui {

/// Draws a chunk's number, its size against the limit in figures and as a meter, and the mark of its findings.
/// `others` more chunks start on the same line.
void paintGutterLabel(QPainter& painter, const QRectF& box, const QFont& font, const Result& result, std::size_t chunk,
                      std::size_t others, bool selected);

/// A filled red triangle for a grave finding and a hollow amber one for the others, so that colour is not needed.
void paintFindingMark(QPainter& painter, const QRectF& box, bool grave);

} // namespace chunkscope::ui
