#pragma once

#include <filesystem>

class QWidget;

namespace chunkscope::ui {

class Workbench;

/// Saves a widget as PNG, with `scale` pixels for each of its own, and without caret or focus frame. Throws an Error.
void savePicture(QWidget& widget, const std::filesystem::path& file, double scale);

/// File > Save View as Picture.
void installPictureAction(Workbench& bench);

} // namespace chunkscope::ui
