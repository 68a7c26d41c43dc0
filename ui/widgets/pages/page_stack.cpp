#include "ui/widgets/pages/page_stack.h"

#include <algorithm>

namespace chunkscope::ui {

namespace {

/// In widths of the column. A taller page, such as a till roll, is made narrower.
constexpr double tallestPage = 6;

} // namespace

PageStack::PageStack(const std::vector<PageSize>& sizes, int width, int gap) : width_(width), height_(gap) {
    places_.reserve(sizes.size());
    for (const PageSize& size : sizes) {
        const double scale = width / std::max<double>(size.width, size.height / tallestPage);
        const QSize pixels = QSizeF(size.width * scale, size.height * scale).toSize().expandedTo({1, 1});
        places_.emplace_back(QPoint((width - pixels.width()) / 2, height_), pixels);
        height_ += pixels.height() + gap;
    }
}

std::size_t PageStack::pageAt(int y) const {
    const auto page = std::partition_point(places_.begin(), places_.end() - 1,
                                           [&](const QRect& place) { return place.bottom() < y; });
    return static_cast<std::size_t>(page - places_.begin());
}

} // namespace chunkscope::ui
