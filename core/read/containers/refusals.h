#pragma once

#include "core/base/error.h"

#include <optional>

// Why a file that looks like an Office document cannot be read, and what to do about it.
namespace chunkscope::office {

/// "The file is damaged. `detail`"
Error damaged(const std::string& detail);

/// The name of a part of an archive, quoted and fit for a message.
std::string shownPartName(std::string_view name);

/// For an encrypted Office file, a Word, Excel or PowerPoint 97–2003 file, or an OpenDocument file.
std::optional<Error> refusalOfOtherContainer(std::string_view bytes);

/// For bytes that libzip cannot open.
Error notAnArchive(std::string_view bytes);

} // namespace chunkscope::office
