#pragma once

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"

#include <optional>
#include <span>

namespace chunkscope {

/// One run of a strategy: what it cuts, its limits with shares resolved, and the chunks so far.
class Cutter {
public:
    /// Throws an Error if the special tokens leave no room.
    Cutter(const MeasuredText& measured, const ChunkOptions& options, const Work& work);

    const std::string_view text;
    const Outline& outline;
    const Ruler& ruler;
    const ChunkOptions& options;
    const Work& work;
    /// The size less the special tokens.
    const std::size_t room;
    const std::size_t overlap;

    std::size_t length(std::string_view context, Span span) const {
        return context.empty() ? ruler.length(span) : ruler.lengthAfter(context, span);
    }

    bool fits(Span span, std::string_view context = {}) const { return length(context, span) <= room; }

    /// Measures the chunk and adds it to the set.
    void add(Span span, std::string_view context = {});

    /// The span measured as the next chunk, if it keeps to the size and to the overlap.
    std::optional<Chunk> within(Span span, std::string_view context) const;

    /// Adds what `within` gave.
    void addMeasured(Chunk chunk, std::string_view context);

    /// The last chunk; empty before the first.
    Span last() const { return set_.chunks.empty() ? Span() : set_.chunks.back().span; }

    ChunkSet finish() { return std::move(set_); }

private:
    std::uint32_t sizeOf(Span span, std::string_view context) const;
    std::uint32_t sharedWithLast(Span span) const;

    ChunkSet set_;
};

void cutWindows(Cutter& cutter);
void cutRecursively(Cutter& cutter);
/// For `sentence` and `paragraph`.
void packGreedily(Cutter& cutter);
/// For `structure`, and with shifts for `topic`.
void packSections(Cutter& cutter, std::span<const float> shifts);

} // namespace chunkscope
