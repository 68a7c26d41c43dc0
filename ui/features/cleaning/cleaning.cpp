#include "ui/features/cleaning/cleaning.h"

namespace chunkscope::ui {

void installCleaning(Shell& shell) {
    installCleaningView(shell);
    installCleaningSection(shell);
}

} // namespace chunkscope::ui
