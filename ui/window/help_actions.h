#pragma once

namespace chunkscope::ui {

class Workbench;

/// The list of keys, and the program's version and licence.
void installHelpActions(Workbench& bench);

} // namespace chunkscope::ui
