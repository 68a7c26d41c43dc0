#pragma once

namespace chunkscope::ui {

class Workbench;

/// Loading, saving and resetting the recipe.
void installRecipeActions(Workbench& bench);

} // namespace chunkscope::ui
