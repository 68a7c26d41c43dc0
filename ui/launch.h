#pragma once

// The window's program. `launch` reads the command line and makes a Shell, into which features.cpp puts the features.
// Below this folder, each of session/, widgets/, shell/ and features/ includes only those before it.

namespace chunkscope::ui {

/// The whole program, from its arguments to its exit status.
int launch(int argc, char** argv);

} // namespace chunkscope::ui
