#pragma once

#include <algorithm>
#include <cstddef>

namespace chunkscope {

/// For how many of the numbers from 0 a test holds, and at most `most`. The test takes `most` too, and once it fails it
/// fails for all greater numbers. Four are tried together, since the processor cannot guess where so short a loop ends.
template <class Test>
std::size_t countWhile(std::size_t most, const Test& holds) {
    const auto at = [&](std::size_t i) -> std::size_t { return holds(std::min(i, most)); };
    std::size_t count = 0;
    for (std::size_t found = 4; found == 4 && count < most; count += found)
        found = at(count) + at(count + 1) + at(count + 2) + at(count + 3);
    return std::min(count, most);
}

} // namespace chunkscope
