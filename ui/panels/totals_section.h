#pragma once

namespace chunkscope::ui {

class Workbench;

/// The chunk set's totals and cost, and the histogram of sizes.
void installTotalsSections(Workbench& bench);

} // namespace chunkscope::ui
