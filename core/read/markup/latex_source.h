#pragma once

#include "core/base/span.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

namespace chunkscope {

/// Finds the parts of LaTeX's syntax in a text, for the reader and for the `latex` rule. Nothing is searched for twice
/// in vain, so all of it stays linear.
class LatexSource {
public:
    /// `isFile` tells a .tex file from prose with some commands in it, where most of LaTeX's signs are plain text.
    LatexSource(std::string_view text, bool isFile);

    std::string_view text() const { return text_; }
    bool isFile() const { return isFile_; }

    /// The name after the backslash at `at`: letters, or one other character.
    std::string_view nameAt(std::size_t at) const;

    /// Whether the percent sign at `at` starts a comment. One after a number is taken as meant.
    bool startsComment(std::size_t at) const;

    /// The {group} that is next after `at`, with its braces.
    std::optional<Span> groupAfter(std::size_t at) const;

    /// A group or an optional argument without its brackets.
    std::string_view inside(Span group) const { return text_.substr(group.start + 1, group.size() - 2); }

    /// The end of the arguments that start at `at`. They are described by letters: `o` for any number of [optional]
    /// ones, `p` for one (in parentheses), `m` for a {mandatory} one and `d` for a dimension such as "-2.5pt".
    std::size_t skipArguments(std::size_t at, std::string_view arguments) const;

    /// The end of the definition, such as \newcommand, that starts at `at`; none if it is another command.
    std::optional<std::size_t> definitionEnd(std::size_t at) const;

    /// The body of a short macro without arguments that the text defines.
    std::optional<std::string_view> macro(std::string_view name) const;

    /// A use of a short macro that the text defines with arguments, with these put in. None unless they are short words
    /// or numbers, as in `\kg{12}`. `end` is where the name ends, and becomes where the arguments end.
    std::optional<std::string> expand(std::string_view name, std::size_t& end) const;

    /// The group that a command such as \sout strikes out, if the command whose name ends at `end` is one.
    std::optional<Span> struckGroup(std::string_view name, std::size_t end) const;

    /// The end of the \verb whose name ends at `end`, with its text between a pair of any sign.
    std::optional<std::size_t> verbEnd(std::size_t end) const;

    /// The end of the \fi that closes a condition which starts at `at`; none if it has an \else or holds another.
    std::optional<std::size_t> plainBranchEnd(std::size_t at) const;

    /// Whether the text has a dollar sign without a backslash.
    bool hasMath();

    /// The next `closer` from `at` on.
    std::optional<Span> find(const std::string& closer, std::size_t at);

    /// The mathematics that the dollar sign at `at` opens, with its signs.
    std::optional<Span> mathAt(std::size_t at);

private:
    struct Definition {
        std::string_view name;
        Span body;
        std::size_t arguments = 0;
        /// False for an environment, and for a macro with an optional argument.
        bool isSimple = true;
    };

    std::optional<Definition> definitionAt(std::size_t at) const;
    std::size_t skipBracketed(std::size_t at, char open, char close) const;

    std::string_view text_;
    bool isFile_;
    std::unordered_map<std::size_t, std::size_t> groupEnds_;
    std::map<std::string_view, Definition> macros_;
    /// The package soul makes \st strike out. Without it, that name is mostly short for "such that".
    bool usesSoul_;
    std::set<std::string> absent_;
    std::optional<bool> hasMath_;
};

/// Whether an environment, named without its star, shows its text as it is written.
bool isLatexVerbatim(std::string_view environment);

/// The combining mark that an accent command such as \" or \c puts on its letter; 0 for any other command.
char32_t latexAccent(std::string_view name);

} // namespace chunkscope
