#pragma once

namespace chunkscope::ui {

class Workbench;

/// The controls of OCR and of the extraction cache, shown for the formats that they apply to.
void installScansSection(Workbench& bench);

/// False if the user has turned the extraction cache off in this window, now or in an earlier run.
bool cacheAllowed();

} // namespace chunkscope::ui
