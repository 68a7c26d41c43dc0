#pragma once

namespace chunkscope::ui {

class Workbench;

/// Typing and pasting: an editor above the views, whose text is the document.
void installTypingPane(Workbench& bench);

} // namespace chunkscope::ui
