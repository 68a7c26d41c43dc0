#pragma once

#include "core/base/work.h"
#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope {

/// The sentences of a document, in order. Each is trimmed, none crosses a block or a blank line, and together they
/// hold all that is not white space. A heading, a table's row and a line of code each count as one.
/// `language` is a BCP 47 code or "und", and picks the abbreviations.
std::vector<Span> findSentences(const Document& document, std::string_view language, const Work& work = {});

} // namespace chunkscope
