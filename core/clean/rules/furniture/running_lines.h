#pragma once

#include "core/base/span.h"
#include "core/base/work.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The running headers, footers and page numbers of a text whose pages are divided by form feeds, trimmed and in no
/// order: lines at a page's top or bottom that stand there on most pages or most alternate pages. A number in them may
/// count the pages; a line with a figure that changes in any other way, such as a total, is content.
std::vector<Span> findRunningLines(std::string_view text, const Work& work);

} // namespace chunkscope::cleaning
