#pragma once

// Settings that hold for only some documents. The session's recipe, which the controls show, is that of all documents.
// A document's own settings and the recipe's overrides are laid over it for each run, and show in `result().recipe`.

#include "core/corpus/project/project.h"

#include <QString>

namespace chunkscope::ui {

class OpenProject;

/// Empty if the settings lack the option.
std::string settingIn(const Settings& settings, std::string_view option);
/// An empty value takes the option out.
void putSetting(Settings& settings, const std::string& option, const std::string& value);

/// A document's settings, with the format, encoding and OCR language that it was opened with.
Settings settingsOf(const DocumentOptions& options);
/// Gives the options exactly these settings.
void setSettings(DocumentOptions& options, Settings settings);

/// Puts each of the changes into a document's settings, as one step for Undo. Throws an Error, and changes nothing, if
/// they contradict the recipe.
void changeOwnSettings(OpenProject& project, const std::string& id, const QString& label, const Settings& changes);

/// The session's recipe as it runs on a file, which need not be in the project yet. Throws an Error (Option) where the
/// file's settings contradict it.
Recipe withOwnSettings(const OpenProject& project, const std::filesystem::path& file, const Recipe& recipe);

} // namespace chunkscope::ui
