#pragma once

#include "core/read/pdf/marks/collector.h"

// What is done to the glyphs once the whole page has been played.
namespace chunkscope::pdf {

/// Puts the text that the file states (ActualText) in the place of the glyphs that it is stated for.
void applyStatedTexts(Collector& collector);

/// Moves the text that nobody sees to `hiddenGlyphs`. Invisible text over a picture stays, since that is how a scan
/// carries its text.
void separateHiddenGlyphs(Collector& collector);

} // namespace chunkscope::pdf
