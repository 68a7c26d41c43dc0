#pragma once

namespace chunkscope::ui {

class Workbench;

/// The selected chunk's figures, and why it starts and ends where it does.
void installChunkSection(Workbench& bench);

} // namespace chunkscope::ui
