#pragma once

#include <cstdint>
#include <vector>

namespace chunkscope {

/// A page as it is displayed, in points of 1/72 inch. Both sides are above 0.
struct PageSize {
    float width = 0;
    float height = 0;
};

/// Rows from the top, with no padding between them.
struct PageImage {
    int width = 0;
    int height = 0;
    int channels = 3; ///< bytes of a pixel: red, green and blue, or one of grey
    std::vector<std::uint8_t> pixels;
};

} // namespace chunkscope
