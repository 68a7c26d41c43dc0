#pragma once

#include "core/base/span.h"

#include <cstdint>
#include <optional>
#include <string>

namespace chunkscope {

/// A change that a person made to one passage of the extracted text. It is applied before every cleaning rule.
struct TextCorrection {
    Span source;
    /// Takes the passage's place, unless there is a heading level. Empty removes the passage.
    std::string text;
    /// The passage keeps its words, and becomes a heading of this level; with 0, a paragraph.
    std::optional<std::uint8_t> headingLevel;

    friend bool operator==(const TextCorrection&, const TextCorrection&) = default;
};

} // namespace chunkscope
