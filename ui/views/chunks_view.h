#pragma once

namespace chunkscope::ui {

class Workbench;

/// The view "chunks": the cleaned text with its chunks, and the minimap.
void installChunksView(Workbench& bench);

} // namespace chunkscope::ui
