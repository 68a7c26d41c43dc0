#pragma once

#include "core/read/markup/latex_source.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// The commands whose removal would change what a text says: quantities, fractions, raised and lowered digits, footnote
// marks and check boxes.
namespace chunkscope::cleaning {

struct Notation {
    /// Where the command's arguments end.
    std::size_t end = 0;
    std::string written;
};

/// Gives a short piece of LaTeX without its markup.
using LatexWordsOf = std::function<std::string(std::string_view)>;

/// What the command whose name ends at `end` prints, if it is one of those: `\SI{230}{\volt}` gives "230 V".
std::optional<Notation> latexNotation(const LatexSource& source, std::string_view name, std::size_t end,
                                      const LatexWordsOf& wordsOf);

/// The letter that an accent command such as `\"o` gives, with a combining mark.
std::optional<Notation> latexAccentedLetter(const LatexSource& source, std::string_view name, std::size_t end);

/// The check box or tick that is all of a formula, as in `$\boxtimes$`; empty for any other formula.
std::string_view latexBoxIn(std::string_view formula);

} // namespace chunkscope::cleaning
