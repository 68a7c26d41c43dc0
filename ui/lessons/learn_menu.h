#pragma once

namespace chunkscope::ui {

class Workbench;

/// The bundled lessons, and a teacher's own. Install it before any feature that asks about unsaved work.
void installLearnMenu(Workbench& bench);

} // namespace chunkscope::ui
