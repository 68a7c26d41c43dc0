#pragma once

namespace chunkscope::ui {

class Workbench;

/// View > Presentation: the full screen for the text in large type, the main controls and the budget bar.
void installPresentation(Workbench& bench);

} // namespace chunkscope::ui
