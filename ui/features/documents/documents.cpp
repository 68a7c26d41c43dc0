#include "ui/features/documents/documents.h"

namespace chunkscope::ui {

void installDocuments(Shell& shell) {
    installFileActions(shell);
    installProjectActions(shell);
    installDocumentSettings(shell);
    installDocumentsTable(shell);
    installFileWatch(shell);
    installTypingPane(shell);
}

} // namespace chunkscope::ui
