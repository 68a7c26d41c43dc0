#pragma once

namespace chunkscope::ui {

class Workbench;

/// The table of findings, the gravest first, each row leading to its place in the text.
void installFindingsTable(Workbench& bench);

} // namespace chunkscope::ui
