#include "core/text/document.h"

#include <algorithm>

namespace chunkscope {

std::optional<std::size_t> pageAt(const Document& document, std::size_t offset) {
    const auto& starts = document.pageStarts;
    if (starts.empty())
        return std::nullopt;
    return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

} // namespace chunkscope
