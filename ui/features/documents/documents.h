#pragma once

// Getting documents into the window and keeping the work on them: files, folders, projects and typed text. Start at
// file_actions.cpp for one file, and at project_actions.cpp for folders and projects. view/ is the
// Documents view, which shows what was read badly and mends it.

#include <filesystem>

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window, but for the recovery of unsaved work.
void installDocuments(Shell& shell);

// The parts of installDocuments.

/// Open, recent files, the sample, Reload and Quit, and the document's name in the toolbar.
void installFileActions(Shell& shell);
/// Opening folders and projects, saving, and asking about unsaved work.
void installProjectActions(Shell& shell);
/// The dialog for one document's encoding, OCR language, password and metadata.
void installDocumentSettings(Shell& shell);
/// The table of the project's documents.
void installDocumentsTable(Shell& shell);
/// Correcting the text by hand, from its context menu, and the list of those corrections.
void installCorrections(Shell& shell);
/// Reloads the open file when it changes on disk, and says when it has been deleted.
void installFileWatch(Shell& shell);
/// Typing and pasting: an editor above the views, whose text is the document.
void installTypingPane(Shell& shell);

/// Keeps a copy of unsaved work under the folder, and offers what a killed program has left there.
void installRecovery(Shell& shell, const std::filesystem::path& folder);

/// Puts a file or a folder first among the recent ones.
void rememberRecent(const std::filesystem::path& path);

} // namespace chunkscope::ui
