#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// JSON and JSON Lines, as one Code block in the file's own layout, without the data of pictures. Valid JSON stays
/// valid, and other text is read all the same.
Format jsonFormat();

/// JSON with a letter in the place of each `\u` escape that can be one, and `/` for `\/`. Quotes, backslashes, control
/// characters and line separators stay escaped. Half a surrogate pair becomes U+FFFD.
std::string withEscapesAsLetters(std::string json);

} // namespace chunkscope
