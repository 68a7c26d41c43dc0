#pragma once

#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope {

/// The encoded files that stand in a text, in order: `data:` addresses, and base64 that starts as a PNG, JPEG, GIF or
/// WebP picture does, over as many lines as it takes.
std::vector<Span> findPictureData(std::string_view text);

/// Adds them to a document's furniture, except in code.
void markPictureData(Document& document);

} // namespace chunkscope
