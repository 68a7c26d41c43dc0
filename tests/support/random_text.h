#pragma once

#include <random>
#include <string>

namespace chunkscope::test {

/// Valid UTF-8 made of `parts` awkward pieces: several scripts, emoji, combining marks, odd white space and Markdown.
std::string randomText(std::mt19937& random, int parts);

} // namespace chunkscope::test
