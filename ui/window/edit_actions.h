#pragma once

namespace chunkscope::ui {

class Workbench;

/// Undo, Redo, Copy and Select All.
void installEditActions(Workbench& bench);

} // namespace chunkscope::ui
