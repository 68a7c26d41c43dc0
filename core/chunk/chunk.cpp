#include "core/chunk/chunk.h"

#include <array>

namespace chunkscope {

std::string_view describe(Boundary boundary) {
    constexpr std::array<std::string_view, 12> names{
        "the document's edge", "a heading", "a paragraph", "a list item", "a table row", "a blank line in code",
        "a line of code",      "a line",    "a sentence",  "a clause",    "a word",      "a character"};
    return names.at(static_cast<std::size_t>(boundary));
}

} // namespace chunkscope
