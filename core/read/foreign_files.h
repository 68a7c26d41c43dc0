#pragma once

#include "core/base/error.h"

#include <optional>
#include <string_view>

// Files that no reader takes. Ask only after the known formats have failed to recognise the bytes.
namespace chunkscope {

/// Whether the first bytes are not those of text, even in a wrong encoding or in UTF-16 without its mark.
bool looksBinary(std::string_view bytes);

/// An ErrorCode::Unsupported that says what the file is and what to do with it, if its first bytes tell.
std::optional<Error> refusalByContent(std::string_view bytes);

/// The same by an ending (lower case, with the dot) that no known format has.
std::optional<Error> refusalByEnding(std::string_view ending);

/// For a binary file of which nothing more is known.
Error unknownBinaryError();

} // namespace chunkscope
