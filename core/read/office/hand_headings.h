#pragma once

#include "core/read/office/pieces.h"

namespace chunkscope::office {

/// Whether text has the length and the punctuation of a heading, and is no caption, form line or entry in the contents.
bool readsAsHeading(std::string_view text);

/// Turns into headings the short paragraphs that are set in larger or bolder type than the body, and have text under
/// them. Larger type gives a higher level, and headings that have a style keep theirs.
void findHandMadeHeadings(Pieces& pieces);

} // namespace chunkscope::office
