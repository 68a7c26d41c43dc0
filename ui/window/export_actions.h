#pragma once

namespace chunkscope::ui {

class Workbench;

/// The export of the chunks as JSON Lines.
void installExportActions(Workbench& bench);

} // namespace chunkscope::ui
