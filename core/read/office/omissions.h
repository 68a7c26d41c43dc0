#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace chunkscope::office {

/// What a file holds and its text does not show, or shows in doubt.
enum class Omission {
    Picture,
    Object,
    ImportedFile,
    MissingPart,
    ChartData,
    Symbol,
    Field,
    Formula,
    HiddenText,
    HiddenShape,
    HiddenSlide,
    HiddenSheet,
    HiddenCell,
};

/// Counts omissions, for one warning of each kind.
class Omissions {
public:
    void add(Omission kind, std::size_t count = 1) {
        if (count > 0)
            counts_[kind] += count;
    }
    void addWarningsTo(std::vector<std::string>& warnings) const;

private:
    std::map<Omission, std::size_t> counts_;
};

} // namespace chunkscope::office
