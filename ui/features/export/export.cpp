#include "ui/features/export/export.h"

namespace chunkscope::ui {

void installExport(Shell& shell) {
    installExportActions(shell);
    installExportAll(shell);
    installShareAction(shell);
    installPictureAction(shell);
    installCopyAs(shell);
}

} // namespace chunkscope::ui
