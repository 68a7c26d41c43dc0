#pragma once

namespace chunkscope::ui {

class Workbench;

/// Export, in each format, and Export for Review.
void installExportActions(Workbench& bench);

} // namespace chunkscope::ui
