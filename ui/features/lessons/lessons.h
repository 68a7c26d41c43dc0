#pragma once

// Teaching with the window: lessons, and the presentation that fills the screen. core/lessons has a lesson's file.
// Start at lesson_player.h, which goes through the steps. step_display.h arranges the window for a step, lesson_pane.h
// shows its text, and magnifier.h enlarges the window for a presentation.

class QWidget;

namespace chunkscope::ui {

class LessonPlayer;
class Shell;
class StepDisplay;

/// Adds all of this folder to the window. Install it after every view, since lessons name views.
void installLessons(Shell& shell);

// The parts of installLessons.

/// The tour, the bundled lessons, a teacher's own, and the keys that step through them.
void installLearnMenu(Shell& shell, LessonPlayer& player);
/// Learn > Add This View as a Step.
void installStepDialog(Shell& shell);
/// View > Presentation: the full screen for the lesson, the view and the main controls, all in large type.
void installPresentation(Shell& shell, LessonPlayer& player, StepDisplay& display, QWidget& lessonPane);

} // namespace chunkscope::ui
