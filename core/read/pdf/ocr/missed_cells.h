#pragma once

#include "core/read/pdf/ocr/recognizer.h"

namespace chunkscope::pdf {

/// Reads by itself each ruled cell of the upright image in which no word was found, and adds its lines. Tesseract takes
/// a lone digit for a speck, and a shaded row for a picture. `goOn` is as Recognizer::recognize takes it.
void addMissedCells(Recognition& lines, Recognizer& text, const PageImage& image, int dpi,
                    const std::function<bool(double)>& goOn);

} // namespace chunkscope::pdf
