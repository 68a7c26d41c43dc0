#include "core/text/offset_map.h"

#include <algorithm>

namespace chunkscope {

namespace {

using Change = OffsetMap::Change;
using Side = Span Change::*;

/// Carries a span across one step, from the `near` side of its changes to the `far` side.
Span across(const std::vector<Change>& changes, Span span, Side near, Side far) {
    const auto shifted = [&](auto next, std::size_t offset) {
        return next == changes.begin() ? offset : offset - (next[-1].*near).end + (next[-1].*far).end;
    };
    const auto first = std::partition_point(changes.begin(), changes.end(),
                                            [&](const Change& change) { return (change.*near).end <= span.start; });
    const bool startsInside = first != changes.end() && ((*first).*near).start <= span.start;
    const std::size_t start = startsInside ? ((*first).*far).start : shifted(first, span.start);
    if (span.empty())
        return {start, start};

    const auto last = std::partition_point(first, changes.end(),
                                           [&](const Change& change) { return (change.*near).start < span.end; });
    const bool endsInside = last != changes.begin() && (last[-1].*near).end >= span.end;
    return {start, endsInside ? (last[-1].*far).end : shifted(last, span.end)};
}

} // namespace

void OffsetMap::extend(std::vector<Change> changes) {
    if (!changes.empty())
        steps_.push_back(std::move(changes));
}

Span OffsetMap::toSource(Span cleaned) const {
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step)
        cleaned = across(*step, cleaned, &Change::to, &Change::from);
    return cleaned;
}

Span OffsetMap::fromSource(Span source) const {
    for (const auto& step : steps_)
        source = across(step, source, &Change::from, &Change::to);
    return source;
}

} // namespace chunkscope
