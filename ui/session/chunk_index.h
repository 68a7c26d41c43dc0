#pragma once

#include "core/analyze/findings.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace chunkscope {
struct Analysis;
struct Chunk;
} // namespace chunkscope

// What lets the GUI thread find chunks and findings by search, however many there are.
namespace chunkscope::ui {

/// The last chunk that starts at or before the offset, or else the first. There must be one.
std::size_t chunkAt(const std::vector<Chunk>& chunks, std::size_t offset);

/// Whether a finding is one that loses text or breaks a limit.
bool anyGrave(FindingSet findings);

/// An analysis's findings as lists. Making it takes a pass over the chunks, so do that off the GUI thread.
struct FindingIndex {
    struct Entry {
        Finding finding;
        std::uint32_t chunk;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    FindingIndex() = default;
    explicit FindingIndex(const Analysis& analysis);

    /// The gravest kind first, and each kind in the order of the text.
    std::vector<Entry> entries;
    /// The chunks that have any finding, and those that have a grave one, in order.
    std::vector<std::uint32_t> marked;
    std::vector<std::uint32_t> grave;
};

/// The first of the ordered chunk numbers that lies from `first` to `last`, both included.
std::optional<std::size_t> firstBetween(const std::vector<std::uint32_t>& chunks, std::size_t first, std::size_t last);

} // namespace chunkscope::ui
