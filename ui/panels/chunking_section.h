#pragma once

namespace chunkscope::ui {

class Workbench;

/// The controls for strategy, unit, size and overlap, and those that only some strategies have.
void installChunkingSection(Workbench& bench);

} // namespace chunkscope::ui
