#include "ui/widgets/text/segments.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>
#include <optional>

namespace chunkscope::ui {

namespace {

/// Separates paragraphs, which are laid out whole, from lines that are cut near each multiple of it.
constexpr std::size_t grid = 4096;
/// How far past a multiple of the grid a space is looked for.
constexpr std::size_t reach = 256;
constexpr auto none = std::string_view::npos;

static_assert(2 * grid + reach < maxSegmentBytes);

/// The cut that belongs to a multiple of the grid, if a line has run for a whole step by then and does not end soon.
std::optional<std::size_t> cutNear(std::string_view text, std::size_t mark) {
    if (mark == 0 || mark + reach >= text.size() || text.substr(mark - grid, grid + reach).find('\n') != none)
        return std::nullopt;
    if (const std::size_t space = text.substr(mark, reach).find(' '); space != none)
        return mark + space + 1;
    const std::size_t from = codePointStart(text, mark - reach);
    const std::string_view nearby = text.substr(from, codePointStart(text, mark + reach) - from);
    return from + cutAtOrAfter(nearby, mark - from);
}

} // namespace

Span segmentAt(std::string_view text, std::size_t offset) {
    if (text.empty())
        return {};
    offset = std::min(offset, text.size() - 1);
    const std::size_t from = offset - std::min(offset, maxSegmentBytes);
    const std::size_t before = text.substr(from, offset - from).rfind('\n');
    const std::size_t after = text.substr(offset, maxSegmentBytes).find('\n');
    Span span{before == none ? from : from + before + 1,
              after == none ? std::min(text.size(), offset + maxSegmentBytes) : offset + after + 1};
    for (std::size_t mark = span.start / grid * grid; mark < span.end; mark += grid) {
        if (const auto cut = cutNear(text, mark); cut && *cut <= offset)
            span.start = std::max(span.start, *cut);
        else if (cut)
            span.end = std::min(span.end, *cut);
    }
    return span;
}

} // namespace chunkscope::ui
