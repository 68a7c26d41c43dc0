#pragma once

namespace chunkscope::ui {

class Workbench;

/// The embedding model, with its tokenizer, input limit and price.
void installEmbedderSection(Workbench& bench);

} // namespace chunkscope::ui
