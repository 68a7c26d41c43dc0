#pragma once

namespace chunkscope::ui {

class Workbench;

/// Any query: its top k lit up in the text, and the prompt that they would make.
void installQueryTab(Workbench& bench);

} // namespace chunkscope::ui
