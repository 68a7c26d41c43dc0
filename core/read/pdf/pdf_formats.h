#pragma once

namespace chunkscope {

/// Adds PDF and scanned images to the known formats. Call it once at start-up; it needs `chunkscope::pdf`.
void addPdfFormats();

} // namespace chunkscope
