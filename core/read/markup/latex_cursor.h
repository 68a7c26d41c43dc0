#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace chunkscope {

/// A place in LaTeX source, which must be valid UTF-8 for command().
struct LatexCursor {
    std::string_view text;
    std::size_t at = 0;

    bool sees(char c) const { return at < text.size() && text[at] == c; }
    void skipTo(std::string_view stops) { at = std::min(text.find_first_of(stops, at), text.size()); }
    void skip(std::string_view characters) { at = std::min(text.find_first_not_of(characters, at), text.size()); }

    /// At a backslash: takes the command, and gives its letters or its one sign.
    std::string_view command();
    /// Takes the group in these brackets that comes next, if one does.
    std::optional<std::string_view> group(char opening, char closing);
    /// Takes the argument in braces, after a star and one in square brackets.
    std::optional<std::string_view> argument();
};

/// The words that a title or a heading prints, on one line: without commands, braces, labels and footnotes.
std::string latexWords(std::string_view source);

} // namespace chunkscope
