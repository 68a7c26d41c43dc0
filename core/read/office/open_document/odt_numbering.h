#pragma once

#include "core/read/office/office.h"

#include <array>

namespace chunkscope::office {

/// Counts through one list, or through the chapters.
class OdtNumbering {
public:
    /// The bullet's marker or the number of the next item at a depth from 0, in a `text:list-style`. Empty where that
    /// level shows neither. `start` is the number that the item gives itself, if any.
    std::string next(Xml listStyle, std::size_t depth, std::optional<std::int32_t> start);

private:
    static constexpr std::size_t levelCount = 10;

    std::array<std::optional<std::int64_t>, levelCount> counts_;
};

} // namespace chunkscope::office
