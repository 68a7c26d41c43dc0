#include "ui/features/review/review.h"

namespace chunkscope::ui {

void installReview(Shell& shell) {
    installVerdictActions(shell);
    installManualCuts(shell);
    installReviewTable(shell);
    installVerdictImport(shell);
}

} // namespace chunkscope::ui
