#include "ui/features/pages/pages.h"

namespace chunkscope::ui {

void installPages(Shell& shell) {
    installPagesView(shell);
    installScansSection(shell);
}

} // namespace chunkscope::ui
