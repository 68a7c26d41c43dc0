#pragma once

#include "core/read/pdf/layout/sheet.h"
#include "core/read/pdf/ocr/recognition.h"
#include "core/read/pdf/page_renderer.h"

namespace chunkscope::pdf {

/// The sheet for what was recognised in the image of a page that had been turned back by `quarters`. Its skew is taken
/// out, so that rows are level.
Sheet recognizedSheet(const Recognition& lines, const PageImage& upright, int dpi, int quarters, std::uint32_t page);

} // namespace chunkscope::pdf
