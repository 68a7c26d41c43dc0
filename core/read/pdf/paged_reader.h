#pragma once

#include "core/base/work.h"
#include "core/read/pdf/file_kind.h"
#include "core/text/document.h"

namespace chunkscope::pdf {

/// Reads a PDF or an image: from the cache, else from the pages' text layers and by OCR.
Document readPaged(std::string_view bytes, FileKind kind, const ReadOptions& options, const Work& work);

} // namespace chunkscope::pdf
