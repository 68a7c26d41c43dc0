#pragma once

#include "core/read/pdf/ocr/recognition.h"
#include "core/read/pdf/ocr/skew.h"
#include "core/read/pdf/page/page_image.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// The sheet for what was recognised in the image of a page that had been turned back by `quarters` and levelled. What
/// is left of its skew is taken out too.
Sheet recognizedSheet(const Recognition& lines, const PageImage& upright, int dpi, int quarters, const Skew& skew,
                      std::uint32_t page);

} // namespace chunkscope::pdf
