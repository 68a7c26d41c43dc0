#pragma once

#include "core/read/formats.h"

namespace chunkscope::office {

/// A Word document, with its page headers before the body and its footers after it, each once, as furniture.
Document readDocx(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope::office
