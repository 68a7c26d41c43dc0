#pragma once

#include <QKeySequence>

#include <filesystem>
#include <functional>

class QAction;

namespace chunkscope::ui {

class Workbench;

/// Projects, the Documents and Review tabs, verdicts and manual cuts.
void installReview(Workbench& bench);

/// Keeps a copy of unsaved work under the folder, and offers what a killed program has left there.
void installRecovery(Workbench& bench, const std::filesystem::path& folder);

/// As Workbench::addAction, but at the end of the Review menu. `startsGroup` puts a separator before it.
QAction* addReviewAction(Workbench& bench, const QString& text, const QString& tip, const QKeySequence& shortcut,
                         std::function<void()> run, bool startsGroup = false);

// The parts of installReview.

/// Opening folders and projects, saving, and asking about unsaved work.
void installProjectActions(Workbench& bench);
void installDocumentsTable(Workbench& bench);
void installDocumentSettings(Workbench& bench);
/// The Review menu, and the section with the selected chunk's verdicts.
void installVerdictActions(Workbench& bench);
/// Splitting, merging, dragging boundaries, and the marks of review work in the text.
void installManualCuts(Workbench& bench);
/// The Review tab, and the Review column of the chunks.
void installReviewTable(Workbench& bench);

} // namespace chunkscope::ui
