#pragma once

// The `latex` rule. latex.cpp walks through the text with the scanner of core/read/markup/latex_source.h. This header
// has the table of ordinary commands, where most new ones belong; latex_notation.h has those that need code.

#include <string_view>

namespace chunkscope::cleaning {

/// What becomes of a LaTeX command in running text.
struct LatexCommand {
    /// The arguments that go with it, as `LatexSource::skipArguments` takes them. Groups after these keep their words.
    std::string_view dropped;
    /// What is written in its place, and after the group that follows.
    std::string_view before;
    std::string_view after;
    /// The space before it goes too, as it would stand before punctuation.
    bool takesSpace = false;
};

/// Null for a command that we do not know.
const LatexCommand* findLatexCommand(std::string_view name);

/// What follows the name in a list of names and values in turns, with spaces between them; empty if it is not there.
std::string_view valueIn(std::string_view pairs, std::string_view name);

/// The arguments after \begin{name}, written as for a command.
std::string_view latexEnvironmentArguments(std::string_view name);

} // namespace chunkscope::cleaning
