#pragma once

#include "core/base/span.h"

namespace chunkscope::ui {

/// No segment is longer than this.
constexpr std::size_t maxSegmentBytes = 9000;

/// The unit of layout that holds the offset: a line with its newline or, of a very long line, a piece. It is found from
/// the bytes nearby, in constant time, and every offset inside gives the same one. The end of the text gives the last.
Span segmentAt(std::string_view text, std::size_t offset);

} // namespace chunkscope::ui
