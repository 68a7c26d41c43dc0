#include "core/chunk/chunk.h"

#include <algorithm>
#include <array>

namespace chunkscope {

std::string_view describe(Boundary boundary) {
    constexpr std::array names{"the document's edge",
                               "a heading",
                               "a paragraph",
                               "a list item",
                               "a definition or record",
                               "a table row",
                               "a blank line in code",
                               "a line of code",
                               "a line",
                               "a sentence",
                               "a clause",
                               "a word",
                               "a character"};
    static_assert(names.size() == static_cast<std::size_t>(Boundary::Grapheme) + 1);
    return names.at(static_cast<std::size_t>(boundary));
}

ChunkRange ChunkSet::childrenOf(std::size_t parent) const {
    const auto children = std::ranges::equal_range(chunks, parent, std::less(), &Chunk::parent);
    return {static_cast<std::size_t>(children.begin() - chunks.begin()),
            static_cast<std::size_t>(children.end() - chunks.begin())};
}

ChunkRange ChunkSet::around(std::size_t chunk, std::size_t neighbours) const {
    return {chunk - std::min(chunk, neighbours), std::min(chunk + neighbours + 1, chunks.size())};
}

} // namespace chunkscope
