#pragma once

#include "core/read/pdf/page/box.h"

#include <string>
#include <vector>

namespace chunkscope::pdf {

// What OCR finds in an image, in its pixels.

struct RecognizedWord {
    std::string text;
    Box box;
    float confidence = 0; ///< from 0 to 100
};

struct RecognizedLine {
    std::vector<RecognizedWord> words; ///< in logical order, and not none
    float size = 0;                    ///< from its ascenders to its descenders
    float baseX = 0;                   ///< a point on its baseline
    float baseY = 0;
    float slope = 0;
    bool startsBlock = false;
    bool sideways = false;
};

/// In reading order.
using Recognition = std::vector<RecognizedLine>;

} // namespace chunkscope::pdf
