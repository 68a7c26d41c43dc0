#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// Separated values as pipe tables, with titles and notes around them as paragraphs.
Document readCsv(const Source& source, const ReadOptions& options, const Work& work);

/// The same, with tabs unless the text shows otherwise.
Document readTsv(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
