#pragma once

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/chunk/contexts.h"
#include "core/chunk/measured_text.h"

#include <algorithm>
#include <optional>
#include <span>

namespace chunkscope {

/// One run of a strategy: what it cuts, its limits with shares resolved, and the chunks so far.
class Cutter {
public:
    /// Throws an Error if the special tokens and the passage prefix leave no room.
    Cutter(const MeasuredText& measured, const ChunkOptions& options, const Work& work, std::span<const float> shifts);

    const MeasuredText& measured;
    const std::string_view text;
    const Outline& outline;
    const Ruler& ruler;
    const ChunkOptions& options;
    const Work& work;
    /// As `chunkText` takes them.
    const std::span<const float> shifts;
    /// The size less the special tokens and the passage prefix.
    const std::size_t room;
    const std::size_t overlap;
    Contexts contexts;

    /// What the strategy is to cut: the whole text, or one parent.
    Span region() const { return region_; }
    /// The sentences that lie in the region, whole or in part.
    SentenceRange sentences() const { return sentences_; }
    /// The text of some of those sentences, without what lies outside the region.
    Span spanOf(SentenceRange sentences) const {
        const Span whole = outline.spanOf(sentences);
        return {std::max(whole.start, region_.start), std::min(whole.end, region_.end)};
    }

    bool fits(Span span, std::string_view context = {}) const {
        return keepsToSize(sizeOf(span, context), span, context);
    }

    /// Measures the chunk and adds it to the set.
    void add(Span span, std::string_view context = {});

    /// The span measured as the next chunk, if it keeps to the size and to the overlap.
    std::optional<Chunk> within(Span span, std::string_view context) const;

    /// Adds what `within` gave.
    void addMeasured(Chunk chunk, std::string_view context);

    /// The region's last chunk; empty before its first.
    Span last() const { return last_; }

    /// Takes a set's chunks as the parents of those to come.
    void setParents(ChunkSet parents);
    /// Makes the next parent the region. False after the last one.
    bool enterNextParent();

    ChunkSet finish() { return std::move(set_); }

private:
    std::uint32_t sizeOf(Span span, std::string_view context) const {
        const std::size_t length = context.empty() ? ruler.length(span) : ruler.lengthAfter(context, span);
        return static_cast<std::uint32_t>(length + overhead_);
    }
    bool keepsToSize(std::size_t size, Span span, std::string_view context) const {
        return size <= options.size && (measured.passagePrefix.empty() ||
                                        size + measured.prefixLength(options.unit, context, span) <= options.size);
    }
    std::uint32_t sharedWithLast(Span span) const;

    std::size_t overhead_;
    Span region_;
    SentenceRange sentences_;
    Span last_;
    std::uint32_t parentsEntered_ = 0;
    ChunkSet set_;
};

} // namespace chunkscope
