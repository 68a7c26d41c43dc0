#pragma once

#include "core/recipe/recipe.h"

#include <functional>
#include <string_view>

class QComboBox;
class QSlider;
class QSpinBox;
class QWidget;

namespace chunkscope::ui {

class Session;

// Controls that show and set an option of the recipe, by the option's name in core/recipe/options.h.

/// Calls `show` now, and whenever the recipe changes, with the control's own signals blocked.
void followRecipe(Session& session, QWidget& control, const std::function<void()>& show);

QComboBox* makeChoiceBox(Session& session, std::string_view option);
QSpinBox* makeNumberBox(Session& session, std::string_view option);
QComboBox* makeUnitBox(Session& session);
QSlider* makeSizeSlider(Session& session);
/// Sets the option of this name, which is kept in `amount`, as a share of the size.
QSlider* makeShareSlider(Session& session, std::string_view name, Amount ChunkOptions::* amount);

/// Sets the size. An overlap or minimum that would no longer be below it becomes half of it.
void setChunkSize(ChunkOptions& options, std::size_t size);
/// The amount as a whole percentage of the size.
std::size_t percentOf(Amount amount, std::size_t size);

} // namespace chunkscope::ui
