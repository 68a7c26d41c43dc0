#pragma once

namespace chunkscope::ui {

class Workbench;

/// The extracted text with every edit marked, and outlines around masks and [URL] in the Chunks view.
void installCleaningView(Workbench& bench);

} // namespace chunkscope::ui
