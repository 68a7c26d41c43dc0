#pragma once

#include "core/recipe/model_presets.h"

#include <QString>

#include <string_view>

class QComboBox;

namespace chunkscope::ui {

class Section;
class Shell;

/// Adds a row that chooses among the model presets of one kind by the given option, and a note on the chosen one.
/// `none` names the choice of no preset. Choosing a model allows the download of its tokenizer.
void addPresetBox(Shell& shell, Section& section, std::string_view option,
                  std::vector<ModelPreset> ModelPresets::* kind, const QString& none);

/// Sets an option that may name a tokenizer, as something that the user asked for: it may be downloaded.
void chooseWithDownload(Shell& shell, std::string_view option, const std::string& value);

/// Makes the list of a narrow box as wide as its entries.
void fitPopup(QComboBox& box);

} // namespace chunkscope::ui
