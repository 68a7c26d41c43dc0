#pragma once

namespace chunkscope::ui {

class Workbench;

/// Pinning, the underlines of evidence, the Questions table, and question files.
void installQuestionsTab(Workbench& bench);

} // namespace chunkscope::ui
