#pragma once

namespace chunkscope::ui {

class Workbench;

/// The sweep, its heat map and its recommendation.
void installSweepSection(Workbench& bench);

} // namespace chunkscope::ui
