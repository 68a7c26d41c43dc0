#include "ui/features/lessons/lessons.h"

#include "ui/features/lessons/lesson_pane.h"
#include "ui/features/lessons/lesson_player.h"
#include "ui/features/lessons/step_display.h"

namespace chunkscope::ui {

void installLessons(Shell& shell) {
    auto* player = new LessonPlayer(shell);
    auto* display = new StepDisplay(shell, *player);
    auto* pane = new LessonPane(shell, *player, *display);
    installLearnMenu(shell, *player);
    installStepDialog(shell);
    installPresentation(shell, *player, *display, *pane);
}

} // namespace chunkscope::ui
