#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// A Jupyter notebook of format 3 or 4: its Markdown cells as they are, its code cells fenced with their language, and
/// under each the text and the tables that it printed.
Format notebookFormat();

} // namespace chunkscope
