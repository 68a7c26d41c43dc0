#pragma once

namespace chunkscope::ui {

class Shell;

/// Puts every feature into an empty window.
void installFeatures(Shell& shell);

} // namespace chunkscope::ui
