#pragma once

namespace chunkscope::ui {

class Workbench;

/// Import Verdicts, which also takes a `.review.json` file that is opened or dropped on the window.
void installVerdictImport(Workbench& bench);

} // namespace chunkscope::ui
