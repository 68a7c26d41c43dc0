#pragma once

namespace chunkscope::ui {

class Workbench;

/// The cleaning preset, and a checkbox for each rule with what it did.
void installCleaningSection(Workbench& bench);

} // namespace chunkscope::ui
