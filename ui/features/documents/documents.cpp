#include "ui/features/documents/documents.h"

#include "ui/features/documents/view/documents_view.h"

namespace chunkscope::ui {

void installDocuments(Shell& shell) {
    installFileActions(shell);
    installProjectActions(shell);
    installDocumentSettings(shell);
    installDocumentsTable(shell);
    installDocumentsView(shell);
    installCorrections(shell);
    installFileWatch(shell);
    installTypingPane(shell);
}

} // namespace chunkscope::ui
