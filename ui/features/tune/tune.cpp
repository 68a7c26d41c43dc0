#include "ui/features/tune/tune.h"

namespace chunkscope::ui {

void installTune(Shell& shell) {
    installQuestionsTab(shell);
    installQueryTab(shell);
    installScoreSections(shell);
    installSweepSection(shell);
    installEndpointSection(shell);
    installSimilaritySection(shell);
}

} // namespace chunkscope::ui
