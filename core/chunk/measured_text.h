#pragma once

#include "core/chunk/outline.h"
#include "core/measure/ruler.h"
#include "core/recipe/recipe.h"
#include "core/text/document.h"

namespace chunkscope {

class Tokenizer;

/// A view of a cleaned document with all that is worked out once for it, so that chunking it again is cheap.
struct MeasuredText {
    const Document& document;
    const Outline& outline;
    const Ruler& tokens;
    const Ruler& words;
    const Ruler& chars;
    const Ruler& sentences;
    /// What is put before each chunk for the embedding model, and the tokenizer that counts it.
    std::string_view passagePrefix;
    const Tokenizer* tokenizer = nullptr;

    const Ruler& ruler(Unit unit) const;

    /// How much the passage prefix adds to a chunk with this context and span.
    std::size_t prefixLength(Unit unit, std::string_view context, Span span) const;
};

} // namespace chunkscope
