#pragma once

// The sections and menu entries that set the recipe: how text is cut, which model it is for, and the context budget.
// Start at chunking_section.cpp.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installChunkSettings(Shell& shell);

// The parts of installChunkSettings.

/// The controls for strategy, unit, size and overlap, and those that only some strategies have.
void installChunkingSection(Shell& shell);
/// The embedding model, with its tokenizer, input limit and price; and the tokenizer alone, for the Tokens view.
void installEmbedderSection(Shell& shell);
/// The chat model's window as a bar, with the settings that divide it.
void installBudgetSection(Shell& shell);
/// Recipe > Ready Recipes, which set how text is cleaned and cut and keep the user's models and masking.
void installReadyRecipes(Shell& shell);
/// Loading, saving and resetting the recipe.
void installRecipeActions(Shell& shell);

} // namespace chunkscope::ui
