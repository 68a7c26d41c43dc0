#pragma once

#include <memory>

namespace chunkscope {
struct ChunkOptions;
struct Source;
} // namespace chunkscope

namespace chunkscope::ui {

/// The bundled handbook, which the window shows when it is started without a file.
std::shared_ptr<const Source> sampleSource();

/// Sets a size and an overlap at which several of the sample's chunks are on screen at once.
void setSampleSizes(ChunkOptions& options);
bool hasSampleSizes(const ChunkOptions& options);

} // namespace chunkscope::ui
