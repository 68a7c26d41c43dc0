#pragma once

#include "core/read/pdf/page/box.h"

#include <cmath>
#include <numbers>

namespace chunkscope::pdf {

/// The rotation about the origin that makes level what runs at an angle, in degrees clockwise.
class Turn {
public:
    explicit Turn(double degrees)
        : cos_(exact(std::cos(degrees * std::numbers::pi / 180))),
          sin_(exact(std::sin(degrees * std::numbers::pi / 180))) {}

    float x(float x, float y) const { return x * cos_ + y * sin_; }
    float y(float x, float y) const { return y * cos_ - x * sin_; }

    /// The box around the turned box.
    Box operator()(const Box& box) const {
        Box turned;
        for (const float across : {box.left, box.right})
            for (const float down : {box.top, box.bottom})
                turned.add({x(across, down), y(across, down), x(across, down), y(across, down)});
        return turned;
    }

private:
    /// Quarter turns must keep a rule's thickness at 0.
    static float exact(double value) { return std::abs(value) < 1e-9 ? 0 : static_cast<float>(value); }

    float cos_;
    float sin_;
};

/// A box on a page of this size, as shares of its sides from 0 to 1.
inline Box sharesOf(const Box& box, float width, float height) {
    const auto share = [](float part, float whole) { return std::clamp(part / whole, 0.0F, 1.0F); };
    return {share(box.left, width), share(box.top, height), share(box.right, width), share(box.bottom, height)};
}

} // namespace chunkscope::pdf
