#pragma once

// Teaching with the window: lessons, and the presentation that fills the screen. core/lessons has a lesson's file;
// start at lesson_pane.h for how it is played.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window. Install it after every view, since lessons name views.
void installLessons(Shell& shell);

// The parts of installLessons.

/// The bundled lessons, and a teacher's own.
void installLearnMenu(Shell& shell);
/// View > Presentation: the full screen for the text in large type, the main controls and the budget bar.
void installPresentation(Shell& shell);

} // namespace chunkscope::ui
