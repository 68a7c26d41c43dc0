#pragma once

namespace chunkscope::ui {

class Workbench;

/// How much is retrieved, and the means of the questions' scores.
void installScoreSections(Workbench& bench);

} // namespace chunkscope::ui
