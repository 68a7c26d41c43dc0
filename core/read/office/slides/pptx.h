#pragma once

#include "core/read/formats.h"

namespace chunkscope::office {

/// A presentation, a page for each slide: its title, its shapes in their reading order, its notes and its comments.
Document readPptx(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope::office
