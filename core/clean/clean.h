#pragma once

#include "core/recipe/recipe.h"
#include "core/text/document.h"
#include "core/text/offset_map.h"
#include "core/text/work.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// An edit that was made, placed in the extracted text.
struct AppliedEdit {
    Span source;
    std::string replacement;
    Rule rule = Rule::Newlines;
    std::string_view reason; ///< static text, such as "A word broken at the end of a line"
};

struct Cleaned {
    /// Has the reader's warnings and the rules' own, and no word boxes.
    Document document;
    OffsetMap map;
    /// Ordered by their start. Edits of different rules may overlap.
    std::vector<AppliedEdit> edits;
    /// BCP 47, or "und".
    std::string language;
    /// How many values `pii` masked, by kind.
    std::map<std::string, std::size_t> masked;
};

/// Runs the chosen rules in their fixed order, on the title too. Throws an Error for a bad or runaway pattern.
Cleaned cleanDocument(const Document& extracted, const CleanOptions& options, const Work& work = {});

} // namespace chunkscope
