#pragma once

#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// The level of a Code piece that is only in a fixed-width font, which typewritten prose is too.
constexpr int onlyTyped = 1;

bool isFixedWidthFont(std::string_view font);

/// Whether a style's name, in lower case and without spaces, is one that programs give to code.
bool isCodeStyleName(std::string_view name);

/// Joins each run of Code pieces, which are single paragraphs, into one block. A run that has no code style and does
/// not read as code becomes paragraphs again.
Pieces withCodeBlocks(Pieces pieces);

} // namespace chunkscope::office
