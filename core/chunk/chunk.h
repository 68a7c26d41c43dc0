#pragma once

#include "core/base/span.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// The kind of place at which a chunk starts or ends, from coarse to fine.
enum class Boundary : std::uint8_t {
    Document,
    Heading,
    Paragraph,
    ListItem,
    Row,
    CodeGap, ///< a blank line in code
    CodeLine,
    Line,
    Sentence,
    Clause,
    Word,
    Grapheme,
};

/// "a heading", "a table row"
std::string_view describe(Boundary boundary);

/// A span of the cleaned text. Lengths are in the recipe's unit.
struct Chunk {
    Span span;
    /// Of context and text together, with the special tokens where the unit is tokens.
    std::uint32_t size = 0;
    /// Of the text shared with the chunk before.
    std::uint32_t shared = 0;
    /// Indexes ChunkSet::contexts.
    std::uint32_t context = 0;
    /// A person moved one of its ends.
    bool manual = false;

    friend bool operator==(const Chunk&, const Chunk&) = default;
};

struct ChunkSet {
    /// In order of their starts.
    std::vector<Chunk> chunks;
    /// Neighbours with the same context share it. The first is the empty one.
    std::vector<std::string> contexts{""};

    const std::string& contextOf(const Chunk& chunk) const { return contexts[chunk.context]; }

    friend bool operator==(const ChunkSet&, const ChunkSet&) = default;
};

} // namespace chunkscope
