#pragma once

#include "core/base/offsets.h"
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
    Definition, ///< between two definitions of code, or two records of JSON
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
    /// Indexes ChunkSet::parents; 0 where there are none.
    std::uint32_t parent = 0;

    friend bool operator==(const Chunk&, const Chunk&) = default;
};

struct ChunkSet {
    /// In order of their starts.
    std::vector<Chunk> chunks;
    /// Neighbours with the same context share it. The first is the empty one.
    std::vector<std::string> contexts{""};
    /// With a parent size: the larger chunks that a search returns. They do not overlap, and each chunk lies in one.
    std::vector<Chunk> parents;

    const std::string& contextOf(const Chunk& chunk) const { return contexts[chunk.context]; }

    /// What stands for a chunk when a search hits it: its parent, or the chunk itself.
    const Chunk& returnedFor(std::size_t chunk) const {
        return parents.empty() ? chunks[chunk] : parents[chunks[chunk].parent];
    }

    /// The chunks that lie in a parent.
    ChunkRange childrenOf(std::size_t parent) const;

    /// A hit and up to so many chunks on either side of it.
    ChunkRange around(std::size_t chunk, std::size_t neighbours) const;

    friend bool operator==(const ChunkSet&, const ChunkSet&) = default;
};

} // namespace chunkscope
