#pragma once

// The Review view: one chunk at a time beside its source. review_view.cpp puts its three columns together, which are
// review_list.h with the progress, chunk_pane.h and source_pane.h.

class QAction;

namespace chunkscope::ui {

class Judging;
class Shell;

/// `listsAll` is the checkable action that shows the table of all verdicts and cuts.
void installReviewView(Shell& shell, Judging& judging, QAction& listsAll);

} // namespace chunkscope::ui
