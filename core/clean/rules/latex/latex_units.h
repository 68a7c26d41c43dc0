#pragma once

#include "core/read/markup/latex_source.h"

#include <string>
#include <string_view>

namespace chunkscope::cleaning {

/// A unit as siunitx prints it: `\kilo\metre\per\second\squared` gives "km/s²", and so does `km/s^2`. A unit that the
/// source declares is looked up there. A command that nobody knows gives its name, so that no unit is lost.
std::string latexUnit(std::string_view unit, const LatexSource& source);

/// The symbol of a unit or a prefix, such as "V" for "volt"; empty for any other name.
std::string_view latexUnitSymbol(std::string_view name);

} // namespace chunkscope::cleaning
