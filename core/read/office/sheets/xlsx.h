#pragma once

#include "core/read/formats.h"

namespace chunkscope::office {

/// A workbook: under each sheet's name its tables, then its charts and text boxes, then its comments.
Document readXlsx(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope::office
