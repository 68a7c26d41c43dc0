#pragma once

#include "core/clean/rules/mojibake/sequences.h"

#include <vector>

namespace chunkscope::cleaning {

/// The misread characters, in order, in a line that also has sound ones beyond ASCII, or was damaged further. Many a
/// sound pair of characters is valid UTF-8 by chance, so a line needs one sequence that no writer would type and whose
/// repair fits its place. The doubtful ones follow that one only where they touch it, or where nothing else in the line
/// is sound.
std::vector<Sequence> findMisreadings(std::u32string_view line, std::size_t page);

} // namespace chunkscope::cleaning
