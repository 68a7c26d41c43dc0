#pragma once

namespace chunkscope::ui {

class Workbench;

/// While an endpoint is connected: each chunk's similarity to its neighbours and to the document.
void installSimilaritySection(Workbench& bench);

} // namespace chunkscope::ui
