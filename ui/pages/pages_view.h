#pragma once

namespace chunkscope::ui {

class Workbench;

/// The view "pages", for documents whose pages can be drawn.
void installPagesView(Workbench& bench);

} // namespace chunkscope::ui
