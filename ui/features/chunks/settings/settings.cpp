#include "ui/features/chunks/settings/settings.h"

namespace chunkscope::ui {

void installChunkSettings(Shell& shell) {
    installChunkingSection(shell);
    installEmbedderSection(shell);
    installBudgetSection(shell);
    installReadyRecipes(shell);
    installRecipeActions(shell);
}

} // namespace chunkscope::ui
