#pragma once

namespace chunkscope::ui {

class Workbench;

/// The field that finds words in the current view's text, and the marks on its matches.
void installFindBar(Workbench& bench);

} // namespace chunkscope::ui
