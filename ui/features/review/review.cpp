#include "ui/features/review/review.h"

#include "ui/features/review/judging.h"
#include "ui/features/review/view/review_view.h"

namespace chunkscope::ui {

void installReview(Shell& shell) {
    auto* judging = new Judging(shell);
    installManualCuts(shell);
    installReviewView(shell, *judging, installReviewTable(shell));
    installVerdictImport(shell);
}

} // namespace chunkscope::ui
