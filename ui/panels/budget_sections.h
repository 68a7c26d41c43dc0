#pragma once

namespace chunkscope::ui {

class Workbench;

/// The chat model's settings at the left, and what fits into its window at the right.
void installBudgetSections(Workbench& bench);

} // namespace chunkscope::ui
