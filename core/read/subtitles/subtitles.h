#pragma once

// The reader of subtitles and of meetings' transcripts. cues.h parses a file into the lines that were spoken, and
// subtitles.cpp joins those into paragraphs.

#include "core/read/formats.h"

namespace chunkscope {

/// WebVTT and SubRip (SRT): a paragraph for each turn of a speaker, as in "Chair: We agreed …", without cue ids, times
/// and tags.
Format subtitlesFormat();

} // namespace chunkscope
