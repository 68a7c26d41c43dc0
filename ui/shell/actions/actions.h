#pragma once

// The commands that serve every view, and the notices about the session's failures. Each file adds one group; the list
// below says which.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installShellActions(Shell& shell);

// The parts of installShellActions.

/// Undo, Redo, Copy and Select All.
void installEditActions(Shell& shell);
/// The field that finds words in the current view's text, and the marks on its matches.
void installFindBar(Shell& shell);
/// Zoom, steps between chunks and findings, the panels, and light or dark.
void installViewActions(Shell& shell);
/// Shows the session's failures as notices, each with the means to mend it, and asks before a download.
void installRemedies(Shell& shell);

} // namespace chunkscope::ui
