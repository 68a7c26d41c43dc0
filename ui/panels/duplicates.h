#pragma once

namespace chunkscope::ui {

class Workbench;

/// The dedupe controls, the links between twins, and the dimming of chunks that exports leave out.
void installDuplicates(Workbench& bench);

} // namespace chunkscope::ui
