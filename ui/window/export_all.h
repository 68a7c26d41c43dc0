#pragma once

namespace chunkscope::ui {

class Workbench;

/// The batch of all documents of the open project.
void installExportAll(Workbench& bench);

} // namespace chunkscope::ui
