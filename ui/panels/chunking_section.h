#pragma once

#include "core/recipe/recipe.h"

class QComboBox;
class QSlider;

namespace chunkscope::ui {

class State;
class Workbench;

/// The controls for strategy, unit, size and overlap, and those that only some strategies have.
void installChunkingSection(Workbench& bench);

/// Some of those controls, for use elsewhere. They show and set the recipe.
QComboBox* makeUnitBox(State& state);
QSlider* makeSizeSlider(State& state);
/// Sets the option of this name, which is kept in `amount`, as a share of the size.
QSlider* makeShareSlider(State& state, std::string_view name, Amount ChunkOptions::* amount);

} // namespace chunkscope::ui
