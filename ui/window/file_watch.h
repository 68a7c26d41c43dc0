#pragma once

namespace chunkscope::ui {

class Workbench;

/// Reloads the open file when it changes on disk.
void installFileWatch(Workbench& bench);

} // namespace chunkscope::ui
