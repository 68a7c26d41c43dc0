#pragma once

#include <cstdint>

namespace chunkscope::pdf {

/// What a tagged (accessible) PDF says that some text is. Many files are tagged badly, so a tag is only evidence.
struct Tag {
    /// An Artifact is decoration or a running header, which is no part of the structure.
    enum class Role : std::uint8_t { None, Text, Heading, Cell, HeaderCell, Artifact };

    /// The number of the paragraph, heading, list item or cell that holds the text; 0 if there is none.
    std::uint32_t element = 0;
    Role role = Role::None;
    /// A heading's level from 1; 0 if the tag does not give one.
    std::uint8_t level = 0;
};

} // namespace chunkscope::pdf
