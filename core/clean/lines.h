#pragma once

#include "core/text/lines.h"

#include <string_view>

// A line ends with LF, CRLF or CR.
namespace chunkscope::cleaning {

/// The line that holds the offset, without its line end.
Span lineAt(std::string_view text, std::size_t offset);

/// The size of the line end at the offset; 0 if there is none.
constexpr std::size_t lineEndSize(std::string_view text, std::size_t at) {
    if (at >= text.size() || (text[at] != '\n' && text[at] != '\r'))
        return 0;
    return text.substr(at).starts_with("\r\n") ? 2 : 1;
}

/// Tells whether offsets, asked for in rising order, are between a pair of Markdown's backticks on one line.
class InlineCode {
public:
    explicit InlineCode(std::string_view text) : text_(text) {}
    bool holds(std::size_t offset);

private:
    Span nextAfter(std::size_t offset) const;

    std::string_view text_;
    Span next_;
};

} // namespace chunkscope::cleaning
