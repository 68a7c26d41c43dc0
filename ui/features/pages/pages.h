#pragma once

// The Pages view, which shows chunks on the pages of a PDF or a scan, and the controls of OCR. Start at pages_view.cpp;
// the widget that draws the pages is in ui/widgets/pages.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installPages(Shell& shell);

// The parts of installPages.

/// The view, for documents whose pages can be drawn.
void installPagesView(Shell& shell);
/// The controls of OCR and of the extraction cache, shown for the formats that they apply to.
void installScansSection(Shell& shell);

/// False if the user has turned the extraction cache off in this window, now or in an earlier run.
bool cacheAllowed();

} // namespace chunkscope::ui
