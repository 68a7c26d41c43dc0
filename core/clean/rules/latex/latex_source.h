#pragma once

#include "core/base/span.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

namespace chunkscope::cleaning {

/// Finds the parts of LaTeX's syntax in a text. Nothing is searched for twice in vain, so all of it stays linear.
class LatexSource {
public:
    /// `isFile` tells a .tex file from prose with some commands in it, where most of LaTeX's signs are plain text.
    LatexSource(std::string_view text, bool isFile);

    bool isFile() const { return isFile_; }

    /// The name after the backslash at `at`: letters, or one other character.
    std::string_view nameAt(std::size_t at) const;

    /// Whether the percent sign at `at` starts a comment. One after a number is taken as meant.
    bool startsComment(std::size_t at) const;

    /// The {group} that is next after `at`, with its braces.
    std::optional<Span> groupAfter(std::size_t at) const;

    /// The end of the arguments, as LatexCommand describes them, that start at `at`.
    std::size_t skipArguments(std::size_t at, std::string_view arguments) const;

    /// The end of the definition, such as \newcommand, that starts at `at`; none if it is another command.
    std::optional<std::size_t> definitionEnd(std::size_t at) const;

    /// The body of a short macro without arguments that the text defines.
    std::optional<std::string_view> macro(std::string_view name) const;

    /// The next `closer` from `at` on.
    std::optional<Span> find(const std::string& closer, std::size_t at);

    /// The mathematics that the dollar sign at `at` opens, with its signs.
    std::optional<Span> mathAt(std::size_t at);

private:
    struct Definition {
        std::string_view name;
        Span body;
        bool hasArguments = false;
    };

    std::optional<Definition> definitionAt(std::size_t at) const;
    std::size_t skipBracketed(std::size_t at, char open, char close) const;

    std::string_view text_;
    bool isFile_;
    std::unordered_map<std::size_t, std::size_t> groupEnds_;
    std::map<std::string_view, std::string_view> macros_;
    std::set<std::string> absent_;
};

} // namespace chunkscope::cleaning
