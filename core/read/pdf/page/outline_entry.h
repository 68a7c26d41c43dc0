#pragma once

#include <cstddef>
#include <string>

namespace chunkscope::pdf {

/// A bookmark.
struct OutlineEntry {
    std::string title;
    std::size_t page = 0; ///< from 0
    int level = 1;
};

} // namespace chunkscope::pdf
