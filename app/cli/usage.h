#pragma once

#include "app/cli/command.h"

#include <span>

namespace chunkscope::cli {

/// Throws an Error that names the word and suggests the nearest, for an unknown command or option, and for too many or
/// too few operands. `words` are the program's arguments. What else is wrong with them, the parser says well enough.
void checkWords(std::span<const std::string> words, const std::vector<Command>& commands);

} // namespace chunkscope::cli
