#pragma once

namespace chunkscope::ui {

class Workbench;

/// Zoom, steps between chunks and findings, the panels, and light or dark.
void installViewActions(Workbench& bench);

} // namespace chunkscope::ui
