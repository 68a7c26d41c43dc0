#include "ui/features.h"

#include "ui/features/chunks/chunks.h"
#include "ui/features/cleaning/cleaning.h"
#include "ui/features/compare/compare.h"
#include "ui/features/documents/documents.h"
#include "ui/features/export/export.h"
#include "ui/features/help/help.h"
#include "ui/features/lessons/lessons.h"
#include "ui/features/models/models.h"
#include "ui/features/pages/pages.h"
#include "ui/features/review/review.h"
#include "ui/features/tokens/tokens.h"
#include "ui/features/tune/tune.h"
#include "ui/shell/actions/actions.h"

namespace chunkscope::ui {

// A feature may draw on the views of those above it. The first view is the one that the window starts in.
void installFeatures(Shell& shell) {
    installShellActions(shell);
    installChunks(shell);
    installCleaning(shell);
    installTokens(shell);
    installPages(shell);
    installCompare(shell);
    installTune(shell);
    installModels(shell);
    installDocuments(shell);
    installReview(shell);
    installExport(shell);
    installLessons(shell);
    installHelp(shell);
}

} // namespace chunkscope::ui
