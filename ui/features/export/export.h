#pragma once

// Everything that takes results out of the window: chunks, batches, review pages, shared pages, pictures and code.
// Start at export_actions.cpp. The writers themselves are in core/export.

#include <filesystem>

class QWidget;

namespace chunkscope::ui {

class OpenProject;
class Shell;

/// Adds all of this folder to the window.
void installExport(Shell& shell);

// The parts of installExport.

/// Export, in each format, and Export for Review.
void installExportActions(Shell& shell);
/// The batch of all documents of the open project.
void installExportAll(Shell& shell);
/// File > Share as Page.
void installShareAction(Shell& shell);
/// File > Save View as Picture.
void installPictureAction(Shell& shell);
/// Recipe > Copy As: a command line, Python, LangChain or LlamaIndex.
void installCopyAs(Shell& shell);

/// Takes in what is still being typed. Throws an Error if the target is the project's file or one of its documents.
void prepareToExport(OpenProject& project, const std::filesystem::path& target);

/// Saves a widget as PNG, with `scale` pixels for each of its own, and without caret or focus frame. Throws an Error.
void savePicture(QWidget& widget, const std::filesystem::path& file, double scale);

} // namespace chunkscope::ui
