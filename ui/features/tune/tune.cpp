#include "ui/features/tune/tune.h"

#include "ui/features/tune/questions/question_intake.h"
#include "ui/features/tune/sweep/grid_section.h"
#include "ui/features/tune/sweep/sweeper.h"

namespace chunkscope::ui {

void installTune(Shell& shell) {
    auto* sweeper = new Sweeper(shell);
    auto* intake = new QuestionIntake(shell);
    installTuneView(shell, *sweeper, *intake);
    installGridSection(shell, *sweeper);
    installQuestionsTab(shell, *intake);
    installQueryTab(shell);
    installScoreSections(shell);
}

} // namespace chunkscope::ui
