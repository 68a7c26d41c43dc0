#pragma once

#include <algorithm>
#include <limits>

namespace chunkscope::pdf {

/// A rectangle in points, with y growing downwards. The default one is empty and takes no part in a union.
struct Box {
    float left = std::numeric_limits<float>::max();
    float top = std::numeric_limits<float>::max();
    float right = std::numeric_limits<float>::lowest();
    float bottom = std::numeric_limits<float>::lowest();

    bool empty() const { return right < left || bottom < top; }
    float width() const { return right - left; }
    float height() const { return bottom - top; }
    float area() const { return empty() ? 0 : width() * height(); }
    float midX() const { return (left + right) / 2; }
    float midY() const { return (top + bottom) / 2; }

    void add(const Box& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom)};
    }

    Box common(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    Box grown(float by) const { return {left - by, top - by, right + by, bottom + by}; }
    bool touches(const Box& other) const { return !common(other).empty(); }

    bool holdsMiddleOf(const Box& other) const {
        return left <= other.midX() && other.midX() <= right && top <= other.midY() && other.midY() <= bottom;
    }

    /// The width that both cover; negative, it is the gap between them.
    float overlapX(const Box& other) const { return std::min(right, other.right) - std::max(left, other.left); }
    float overlapY(const Box& other) const { return std::min(bottom, other.bottom) - std::max(top, other.top); }
};

} // namespace chunkscope::pdf
