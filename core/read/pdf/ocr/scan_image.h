#pragma once

#include "core/read/pdf/page/box.h"
#include "core/read/pdf/page/page_image.h"

// Images are grey.
namespace chunkscope::pdf {

/// The image turned anticlockwise by 0 to 3 quarters.
PageImage turnedBack(const PageImage& image, int quarters);

/// Whether it has too little contrast to hold a word.
bool isBlank(const PageImage& image);

/// The long, thin, dark lines that are level or upright, as boxes without thickness, in pixels.
std::vector<Box> strokesIn(const PageImage& image, int dpi);

} // namespace chunkscope::pdf
