#pragma once

#include "core/base/span.h"
#include "core/base/work.h"

#include <QString>

namespace chunkscope::ui {

/// Passes on each match of the words in a span of the text, in order. Case is ignored, and a space matches a line end.
void forEachMatch(std::string_view text, Span within, const QString& words, const std::function<void(Span)>& found,
                  const Work& work = {});

struct Match {
    Span span;
    /// Its place among all matches, from 1; 0 if there are none.
    std::size_t ordinal = 0;
    std::size_t total = 0;
};

/// The first match that starts at or after `from`, or the last one before it, going round at the text's ends.
Match findMatch(std::string_view text, const QString& words, std::size_t from, bool forward, const Work& work = {});

} // namespace chunkscope::ui
