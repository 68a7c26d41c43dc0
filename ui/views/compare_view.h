#pragma once

namespace chunkscope::ui {

class Workbench;

/// Two chunk sets of the document side by side, with their differences.
void installCompareView(Workbench& bench);

} // namespace chunkscope::ui
