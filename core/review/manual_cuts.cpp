#include "core/review/manual_cuts.h"

#include "core/base/utf8.h"
#include "core/chunk/contexts.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>

namespace chunkscope {

namespace {

using Kind = ManualCut::Kind;

/// A split is anchored by this many bytes after it: enough for a few landmarks.
constexpr std::size_t splitPassage = 120;

/// The spans of chunks, under manual cuts.
class Spans {
public:
    explicit Spans(const Result& result) : text_(result.text()) {
        for (const Chunk& chunk : result.chunks())
            spans_.push_back(chunk.span);
    }

    const std::vector<Span>& all() const { return spans_; }

    void apply(const PlacedCut& cut) {
        if (cut.kind != Kind::End)
            split(cut.span.start, cut.kind == Kind::Merge ? &Span::start : nullptr);
        if (cut.kind == Kind::End || cut.kind == Kind::Merge)
            split(cut.span.end, cut.kind == Kind::Merge ? &Span::end : nullptr);
        if (cut.kind != Kind::Split)
            join(cut.span);
    }

private:
    /// Leaves no chunk across the offset. If a chunk already has its `edge` there, the overlap around it stays.
    void split(std::size_t offset, std::size_t Span::* edge) {
        offset = cutAtOrBefore(text_, offset);
        const auto first = std::ranges::upper_bound(spans_, offset, {}, &Span::end);
        const auto last = std::ranges::lower_bound(spans_, offset, {}, &Span::start);
        if (first >= last || (edge != nullptr && std::ranges::binary_search(spans_, offset, {}, edge)))
            return;
        const Span left = trimmed(text_, {first->start, offset});
        const Span right = trimmed(text_, {offset, last[-1].end});
        std::vector<Span> parts;
        if (!left.empty() && (first == spans_.begin() || first[-1].end < left.end))
            parts.push_back(left);
        if (!right.empty() && (last == spans_.end() || last->start > right.start))
            parts.push_back(right);
        spans_.insert(spans_.erase(first, last), parts.begin(), parts.end());
    }

    /// Makes one of the fewest chunks that hold the span together.
    void join(Span span) {
        const auto after = std::ranges::upper_bound(spans_, span.start, {}, &Span::start);
        const auto last = std::ranges::lower_bound(spans_, span.end, {}, &Span::end);
        if (after == spans_.begin() || last == spans_.end() || last < after)
            return;
        after[-1].end = last->end;
        spans_.erase(after, last + 1);
    }

    std::string_view text_;
    std::vector<Span> spans_;
};

std::optional<ManualCut> cutOf(const Result& result, Kind kind, Span span) {
    span = trimmed(result.text(), span);
    if (span.empty())
        return std::nullopt;
    Spans spans(result);
    spans.apply({kind, span});
    if (std::ranges::equal(spans.all(), result.chunks(), {}, {}, &Chunk::span))
        return std::nullopt;
    return ManualCut{AnchorMaker(result).at(span), kind, quoteOf(result, span)};
}

/// Gives each chunk its parent. Where a manual cut has made a chunk reach across parents, those become one.
void adoptChunks(ChunkSet& set, const std::vector<Chunk>& parents, const Ruler& ruler) {
    auto next = parents.begin();
    for (Chunk& chunk : set.chunks) {
        for (; next != parents.end() && next->span.start < chunk.span.end; ++next) {
            if (set.parents.empty() || set.parents.back().span.end <= chunk.span.start) {
                set.parents.push_back(*next);
                continue;
            }
            Chunk& joined = set.parents.back();
            joined.span.end = next->span.end;
            joined.size =
                static_cast<std::uint32_t>(ruler.lengthAfter(set.contextOf(joined), joined.span) + ruler.overhead());
            joined.manual = true;
        }
        chunk.parent = set.parents.empty() ? 0 : static_cast<std::uint32_t>(set.parents.size() - 1);
    }
}

} // namespace

std::optional<ManualCut> splitAt(const Result& result, std::size_t offset) {
    const std::string_view text = result.text();
    const Span rest = trimmed(text, {cutAtOrBefore(text, std::min(offset, text.size())), text.size()});
    if (rest.empty())
        return std::nullopt;
    return cutOf(result, Kind::Split, {rest.start, cutAtOrAfter(text, std::min(rest.start + splitPassage, rest.end))});
}

std::optional<ManualCut> mergeWithNext(const Result& result, std::size_t chunk) {
    const std::vector<Chunk>& chunks = result.chunks();
    if (chunk + 1 >= chunks.size())
        return std::nullopt;
    return cutOf(result, Kind::Merge, {chunks[chunk].span.start, chunks[chunk + 1].span.end});
}

std::optional<Span> boundaryRange(const Result& result, std::size_t chunk) {
    const std::vector<Chunk>& chunks = result.chunks();
    if (chunk == 0 || chunk >= chunks.size())
        return std::nullopt;
    const std::string_view text = result.text();
    // What the two share with their outer neighbours stays as it is.
    const std::size_t from = std::max(chunks[chunk - 1].span.start, chunk > 1 ? chunks[chunk - 2].span.end : 0);
    const std::size_t to =
        std::min(chunks[chunk].span.end, chunk + 1 < chunks.size() ? chunks[chunk + 1].span.start : text.size());
    const Span own = from < to ? trimmed(text, {from, to}) : Span();
    if (own.empty())
        return std::nullopt;
    const Span range{cutAtOrAfter(text, own.start + 1), cutAtOrBefore(text, own.end - 1)};
    return range.start <= range.end ? std::optional(range) : std::nullopt;
}

std::optional<ManualCut> moveBoundary(const Result& result, std::size_t chunk, std::size_t offset) {
    const std::optional<Span> range = boundaryRange(result, chunk);
    if (!range)
        return std::nullopt;
    const std::string_view text = result.text();
    const Span before = result.chunks()[chunk - 1].span;
    const Span after = result.chunks()[chunk].span;
    offset = cutAtOrBefore(text, std::clamp(offset, range->start, range->end));
    // The passage is the text that changes sides, and the first character of what it joins.
    if (offset < after.start && offset < before.end) {
        const Span own = trimmed(text, {std::min(before.end, after.end), after.end});
        if (!own.empty())
            return cutOf(result, Kind::Start, {offset, cutAtOrAfter(text, own.start + 1)});
    } else if (offset > before.end && offset > after.start) {
        const Span own = trimmed(text, {before.start, after.start});
        if (!own.empty())
            return cutOf(result, Kind::End, {cutAtOrBefore(text, own.end - 1), offset});
    }
    return splitAt(result, offset);
}

ChunkSet applyCuts(const Result& result, const std::vector<PlacedCut>& cuts) {
    Spans spans(result);
    for (const PlacedCut& cut : cuts)
        spans.apply(cut);

    const MeasuredText& measured = *result.measured;
    const Ruler& ruler = measured.ruler(result.recipe.chunk.unit);
    Contexts contexts(result.text(), measured.outline, ruler, result.recipe.chunk);
    ChunkSet set{.contexts = result.set->contexts};
    auto made = result.chunks().begin();
    for (const Span span : spans.all()) {
        while (made + 1 != result.chunks().end() && made->span < span && made[1].span.start <= span.start)
            ++made;
        Chunk chunk = *made;
        if (chunk.span != span) {
            chunk = {.span = span, .context = made->context, .manual = true};
            if (made->span.start != span.start) {
                std::string context = contexts.at(measured.outline.sentenceAt(span.start)).text;
                chunk.context = context.empty() ? 0 : static_cast<std::uint32_t>(set.contexts.size());
                if (!context.empty())
                    set.contexts.push_back(std::move(context));
            }
            chunk.size = static_cast<std::uint32_t>(ruler.lengthAfter(set.contextOf(chunk), span) + ruler.overhead());
        }
        const Span before = set.chunks.empty() ? Span() : set.chunks.back().span;
        if (chunk.manual || made == result.chunks().begin() || made[-1].span != before) {
            const Span shared{span.start, std::min(span.end, before.end)};
            chunk.shared = shared.empty() ? 0 : static_cast<std::uint32_t>(ruler.length(shared));
        }
        set.chunks.push_back(chunk);
    }
    adoptChunks(set, result.set->parents, ruler);
    return set;
}

} // namespace chunkscope
