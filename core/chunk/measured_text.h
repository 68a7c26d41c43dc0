#pragma once

#include "core/chunk/outline.h"
#include "core/measure/ruler.h"
#include "core/recipe/recipe.h"
#include "core/text/document.h"

namespace chunkscope {

/// A view of a cleaned document with all that is worked out once for it, so that chunking it again is cheap.
struct MeasuredText {
    const Document& document;
    const Outline& outline;
    const Ruler& tokens;
    const Ruler& words;
    const Ruler& chars;
    const Ruler& sentences;

    const Ruler& ruler(Unit unit) const {
        switch (unit) {
        case Unit::Words:
            return words;
        case Unit::Chars:
            return chars;
        case Unit::Sentences:
            return sentences;
        case Unit::Tokens:
            break;
        }
        return tokens;
    }
};

} // namespace chunkscope
