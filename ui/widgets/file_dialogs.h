#pragma once

#include <QString>

#include <filesystem>
#include <functional>

class QWidget;

// These return at once and call back if the user chooses. They start in the folder that was last used.
namespace chunkscope::ui {

using PathChosen = std::function<void(const std::filesystem::path&)>;

/// `filter` is as QFileDialog takes it: "Recipes (*.json);;All files (*)".
void chooseFileToOpen(QWidget& parent, const QString& title, const QString& filter, PathChosen chosen);

void chooseFolder(QWidget& parent, const QString& title, PathChosen chosen);

/// A name without an ending gets that of `suggestedName`.
void chooseFileToSave(QWidget& parent, const QString& title, const QString& filter, const QString& suggestedName,
                      PathChosen chosen);

} // namespace chunkscope::ui
