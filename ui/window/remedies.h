#pragma once

namespace chunkscope::ui {

class Workbench;

/// Shows the state's failures as notices, each with the means to mend it, and asks before a download.
void installRemedies(Workbench& bench);

} // namespace chunkscope::ui
