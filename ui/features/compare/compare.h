#pragma once

// The Compare view: two or three recipes, or another tool's chunks, side by side with their differences. Start at
// compare_view.cpp. sides.h knows what each side shows, compared.h works out one side's chunks and figures, and
// compare_pane.h and figure_table.h show them.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installCompare(Shell& shell);

} // namespace chunkscope::ui
