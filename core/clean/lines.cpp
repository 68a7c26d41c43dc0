#include "core/clean/lines.h"

#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// Separates a snippet from a stray backtick that happens to have another far behind it.
constexpr std::size_t longestInlineCode = 300;

} // namespace

Span lineAt(std::string_view text, std::size_t offset) {
    std::size_t start = offset;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
        --start;
    return {start,
            findBytes(text, offset, [](std::uint8_t byte, std::uint8_t) { return byte == '\n' || byte == '\r'; })};
}

Span InlineCode::nextAfter(std::size_t offset) const {
    const auto isTick = [](char32_t c) { return c == '`'; };
    for (std::size_t open = text_.find('`', offset); open != std::string_view::npos;) {
        const std::size_t inside = skipWhile(text_, open, isTick);
        std::string_view rest = text_.substr(inside, longestInlineCode);
        rest = rest.substr(0, rest.find('\n'));
        if (const std::size_t close = rest.find(Span{open, inside}.of(text_)); close != std::string_view::npos)
            return {open, skipWhile(text_, inside + close, isTick)};
        open = text_.find('`', inside);
    }
    return {text_.size(), std::string_view::npos};
}

bool InlineCode::holds(std::size_t offset) {
    while (next_.end <= offset)
        next_ = nextAfter(next_.end);
    return next_.contains(offset);
}

} // namespace chunkscope::cleaning
