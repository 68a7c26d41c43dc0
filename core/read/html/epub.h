#pragma once

#include "core/read/formats.h"

namespace chunkscope {

bool isEpub(std::string_view bytes);

/// The book's parts in their reading order, as Markdown. A book has no pages.
Document readEpub(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
