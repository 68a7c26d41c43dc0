#pragma once

namespace chunkscope::ui {

class Workbench;

/// Recipe > Ready Recipes, which set how text is cleaned and cut and keep the user's models and masking.
void installReadyRecipes(Workbench& bench);

/// Recipe > Copy As: a command line, Python, or LangChain's splitter.
void installCopyAs(Workbench& bench);

} // namespace chunkscope::ui
