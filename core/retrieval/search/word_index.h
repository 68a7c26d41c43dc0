#pragma once

#include "core/base/work.h"

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace chunkscope {

/// Where each term occurs in a text. It knows nothing of chunks, so one index serves every way to cut the text.
class WordIndex {
public:
    explicit WordIndex(std::string_view text, const Work& work = {});

    /// The numbers of the words that are this term, rising.
    std::span<const std::uint32_t> occurrencesOf(const std::string& term) const;
    /// How many words start before the offset.
    std::uint32_t wordsBefore(std::size_t offset) const;

private:
    std::vector<std::size_t> starts_;
    std::unordered_map<std::string, std::vector<std::uint32_t>> occurrences_;
};

} // namespace chunkscope
