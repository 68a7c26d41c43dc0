#pragma once

#include "core/read/source.h"
#include "core/recipe/recipe.h"

#include <string_view>

namespace chunkscope::pdf {

enum class FileKind { Pdf, Image };

bool isPdf(std::string_view bytes);
/// PNG, JPEG or TIFF.
bool isImage(std::string_view bytes);

/// The media type of an image; null if the bytes are none of ours.
const char* imageType(std::string_view bytes);

/// By the format that the options name, else by content and ending.
FileKind kindOf(const Source& source, const ReadOptions& options);

} // namespace chunkscope::pdf
