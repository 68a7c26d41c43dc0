#pragma once

// Judging chunks and mending their cuts by hand. Start at judging.h, which gives the verdicts; view/ is the Review
// view. The work itself is kept by the session's project, and anchored to the text by core/review.

class QAction;

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installReview(Shell& shell);

// The parts of installReview.

/// Splitting, merging, dragging boundaries, and the marks of review work in the text.
void installManualCuts(Shell& shell);
/// The table of all verdicts and cuts, and the Verdict column of the chunks. The Review view has that table only while
/// the action that this gives is checked.
QAction& installReviewTable(Shell& shell);
/// Import Verdicts, which also takes a `.review.json` file that is opened or dropped on the window.
void installVerdictImport(Shell& shell);

} // namespace chunkscope::ui
