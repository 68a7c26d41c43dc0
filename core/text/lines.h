#pragma once

#include "core/base/span.h"

#include <cstring>
#include <string_view>

namespace chunkscope {

/// Calls `visit(Span)` with each line of a span, without its LF, CRLF or CR.
template <class Visit>
void forEachLine(std::string_view text, Span span, const Visit& visit) {
    const auto next = [&](char wanted, std::size_t from) {
        const void* found = std::memchr(text.data() + from, wanted, span.end - from);
        return found != nullptr ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) : span.end;
    };
    if (span.empty())
        return;
    std::size_t lineFeed = next('\n', span.start);
    std::size_t carriageReturn = next('\r', span.start);
    for (std::size_t start = span.start; start < span.end;) {
        lineFeed = lineFeed < start ? next('\n', start) : lineFeed;
        carriageReturn = carriageReturn < start ? next('\r', start) : carriageReturn;
        const std::size_t end = lineFeed < carriageReturn ? lineFeed : carriageReturn;
        visit(Span{start, end});
        start = end + (end + 1 == lineFeed && end == carriageReturn ? 2 : 1);
    }
}

/// How many lines end in the text.
constexpr std::size_t countLineEnds(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at)
        count += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r')) ? 1 : 0;
    return count;
}

} // namespace chunkscope
