#include "ui/features/lessons/lessons.h"

namespace chunkscope::ui {

void installLessons(Shell& shell) {
    installLearnMenu(shell);
    installPresentation(shell);
}

} // namespace chunkscope::ui
