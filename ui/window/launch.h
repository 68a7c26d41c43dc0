#pragma once

namespace chunkscope::ui {

/// The whole program, from its arguments to its exit status.
int launch(int argc, char** argv);

} // namespace chunkscope::ui
