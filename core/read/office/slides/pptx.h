#pragma once

// The reader of PowerPoint presentations. pptx.cpp goes through the slides, whose shapes inherit their places and
// bullets from slide_layouts.h.

#include "core/read/formats.h"

namespace chunkscope::office {

/// A presentation, a page for each slide: its title, its shapes in their reading order, its notes and its comments.
Format pptxFormat();

} // namespace chunkscope::office
