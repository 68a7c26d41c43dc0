#pragma once

namespace chunkscope::ui {

class Workbench;

/// The text, cleaned or as it was read, with each token coloured, and the counts of what is selected.
void installTokensView(Workbench& bench);

} // namespace chunkscope::ui
