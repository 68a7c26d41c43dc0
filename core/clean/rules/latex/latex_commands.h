#pragma once

#include <string_view>

namespace chunkscope::cleaning {

/// What becomes of a LaTeX command in running text.
struct LatexCommand {
    /// The arguments that go with it, in order: `o` for any number of [optional] ones, `p` for one (in parentheses),
    /// `m` for a {mandatory} one and `d` for a dimension such as "-2.5pt". Groups after these keep their words.
    std::string_view dropped;
    /// What is written in its place, and after the group that follows.
    std::string_view before;
    std::string_view after;
    /// The space before it goes too, as it would stand before punctuation.
    bool takesSpace = false;
};

/// Null for a command that we do not know.
const LatexCommand* findLatexCommand(std::string_view name);

/// The combining mark that an accent command such as \" or \c puts on its letter; 0 for any other command.
char32_t latexAccent(std::string_view name);

/// The arguments after \begin{name}, written as for a command.
std::string_view latexEnvironmentArguments(std::string_view name);

} // namespace chunkscope::cleaning
