#pragma once

// What explains the window: the welcome of the first start, the legend of the marks, the list of keys and the manual.
// Start at help.cpp, which has the Help menu.

class QWidget;

namespace chunkscope::ui {

class Shell;

/// Adds the Help menu.
void installHelp(Shell& shell);

/// Says above the sample what a chunk is, and offers the first steps. Once the user has taken one or closed it, it
/// is never shown again.
void welcomeNewcomer(Shell& shell);

/// Each mark of the Chunks view, drawn as it is there, beside its meaning.
QWidget* makeLegend();

} // namespace chunkscope::ui
