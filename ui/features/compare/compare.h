#pragma once

// The Compare view: two recipes, or another tool's chunks, side by side with their differences. Start at
// compare_view.cpp. compared.h works out one side's chunks and figures, and compare_pane.h shows them.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installCompare(Shell& shell);

} // namespace chunkscope::ui
