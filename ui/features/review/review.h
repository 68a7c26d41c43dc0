#pragma once

// Judging chunks and mending their cuts by hand. Start at verdict_actions.cpp. The work itself is kept by the session's
// project, and anchored to the text by core/review.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installReview(Shell& shell);

// The parts of installReview.

/// Accept, Flag, Exclude and notes, and the section with the selected chunk's verdicts.
void installVerdictActions(Shell& shell);
/// Splitting, merging, dragging boundaries, and the marks of review work in the text.
void installManualCuts(Shell& shell);
/// The Review tab, and the Review column of the chunks.
void installReviewTable(Shell& shell);
/// Import Verdicts, which also takes a `.review.json` file that is opened or dropped on the window.
void installVerdictImport(Shell& shell);

} // namespace chunkscope::ui
