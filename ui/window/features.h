#pragma once

namespace chunkscope::ui {

class Workbench;

/// Puts every feature into an empty window.
void installFeatures(Workbench& bench);

} // namespace chunkscope::ui
