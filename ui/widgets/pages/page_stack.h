#pragma once

#include "core/read/pdf/page_renderer.h"

#include <QRect>

#include <vector>

namespace chunkscope::ui {

/// Where pages lie in one column, in pixels from its top left. Each is fitted to the column's width.
class PageStack {
public:
    PageStack() = default;
    /// `gap` is the room above and below each page.
    PageStack(const std::vector<PageSize>& sizes, int width, int gap);

    std::size_t count() const { return places_.size(); }
    int width() const { return width_; }
    int height() const { return height_; }
    QRect place(std::size_t page) const { return places_[page]; }

    /// The first page that ends below `y`, or else the last. There must be one.
    std::size_t pageAt(int y) const;

private:
    std::vector<QRect> places_;
    int width_ = 0;
    int height_ = 0;
};

} // namespace chunkscope::ui
