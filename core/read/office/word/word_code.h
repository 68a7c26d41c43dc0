#pragma once

#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// The level of a Code piece that is only in a fixed-width font, which typewritten prose is too.
constexpr int onlyTyped = 1;

/// Joins each run of Code pieces, which are single paragraphs, into one block. A run that has no code style and does
/// not read as code becomes paragraphs again.
Pieces withCodeBlocks(Pieces pieces);

} // namespace chunkscope::office
