#pragma once

namespace chunkscope::ui {

class Shell;
class Sweeper;

/// The strategies, sizes and overlaps that a sweep tries, and what that will cost.
void installGridSection(Shell& shell, Sweeper& sweeper);

} // namespace chunkscope::ui
