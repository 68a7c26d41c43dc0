#pragma once

#include "core/base/error.h"

#include <optional>
#include <string_view>

// Why a file that looks like an Office document cannot be read, and what to do about it.
namespace chunkscope::office {

/// For an encrypted Office file, a Word, Excel or PowerPoint 97–2003 file, or an OpenDocument file that is no text.
std::optional<Error> refusalOfOtherContainer(std::string_view bytes);

/// The same, or else for any other file in the container that legacy and encrypted Office files share.
std::optional<Error> refusalOfAllButZip(std::string_view bytes);

/// The end of the media type that an OpenDocument archive declares, such as "text", with other bytes after it. Empty
/// for any other file.
std::string_view openDocumentKind(std::string_view bytes);

} // namespace chunkscope::office
