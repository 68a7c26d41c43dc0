#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::test {

struct FuzzTarget {
    std::string_view name;
    /// May throw an Error. Any other exception is a fault.
    void (*run)(std::string_view input);
    std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace chunkscope::test
