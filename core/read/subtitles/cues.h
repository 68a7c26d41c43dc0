#pragma once

#include "core/base/work.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::subtitles {

struct SpokenLine {
    /// Empty where the file names none.
    std::string speaker;
    /// Without tags, on one line, and not blank.
    std::string text;

    friend bool operator==(const SpokenLine&, const SpokenLine&) = default;
};

/// What is shown for a while. The times are in seconds.
struct Cue {
    double start = 0;
    double end = 0;
    std::vector<SpokenLine> lines;
};

/// Visits the cues of WebVTT or SubRip text. Text that is neither a cue's id and times nor one of WebVTT's own blocks
/// is part of the cue before it, so that a file in a careless form loses no words.
void forEachCue(std::string_view text, const std::function<void(Cue)>& visit, const Work& work);

} // namespace chunkscope::subtitles
