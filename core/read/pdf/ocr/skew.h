#pragma once

#include "core/read/pdf/page/box.h"
#include "core/read/pdf/page/page_image.h"

namespace chunkscope::pdf {

/// How a grey scan lies askew. Tesseract follows slanted lines, but no longer finds the gutters between them.
class Skew {
public:
    /// Of the lines of print in the image. Less than half a degree, and what is not clear, counts as none.
    explicit Skew(const PageImage& image);

    /// The same image with its lines level, enlarged so that it loses no corner.
    PageImage levelled(PageImage image) const;

    /// Shares of the levelled image as shares of the one that was given.
    Box original(const Box& shares) const;

private:
    float slope_ = 0;
    float width_;
    float height_;
    float levelWidth_;
    float levelHeight_;
};

} // namespace chunkscope::pdf
