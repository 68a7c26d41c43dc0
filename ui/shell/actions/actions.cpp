#include "ui/shell/actions/actions.h"

namespace chunkscope::ui {

void installShellActions(Shell& shell) {
    installEditActions(shell);
    installFindBar(shell);
    installViewActions(shell);
    installRemedies(shell);
}

} // namespace chunkscope::ui
