#pragma once

#include "ui/features/cleaning/redline_layer.h"

namespace chunkscope::ui {

/// Lines up a view of the extracted text with one of the cleaned text, seen from either of them.
///
/// Two lines are a pair if the first character that cleaning kept is the same one in both. From one pair to the next,
/// the side that takes less height gets a gap. Only the text near an offset is looked at, so the length of the document
/// does not matter.
class LinePairs {
public:
    /// `own` shows the redline's text `side`, and `other` the opposite one. Both views must outlive it.
    LinePairs(std::shared_ptr<const MarkedText> text, Redline::Text side, const TextView& own, const TextView& other);

    /// The pixels to leave free above the line that starts here in the own view.
    int gapAbove(std::size_t start) const;
    /// Scrolls the other view until it is level with the own one.
    void bringLevel(TextView& other) const;

private:
    /// The starts of two lines.
    struct Pair {
        std::size_t own = 0;
        std::size_t other = 0;
        /// It is no pair of lines, but stands for the upper edge of both texts.
        bool isEdge = false;
    };

    std::optional<Pair> pairOf(Span line) const;
    /// The last pair that starts before the offset, unless that is too far up.
    std::optional<Pair> pairBefore(std::size_t offset) const;
    /// The first pair that starts in the span, or else the span's first character on both sides.
    Pair anchorIn(Span visible) const;

    std::shared_ptr<const MarkedText> text_;
    Redline::Text side_;
    Redline::Text otherSide_;
    const TextView& own_;
    const TextView& other_;
};

} // namespace chunkscope::ui
