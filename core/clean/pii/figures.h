#pragma once

#include "core/base/work.h"
#include "core/clean/table_cells.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// Whether a search finds a personal number in a short text, such as "Phone: 5550134".
using HoldsPersonalNumber = std::function<bool(std::string_view sample)>;

/// One long number in ten passes as a card by chance, and one in three as a phone number. So a column of numbers is
/// judged as a whole, by a sample of it under its header. This gives the text with spaces in place of the amounts,
/// counts, dates and ids that need no search, and takes them out of `columns`. It gives none if there are no such
/// figures.
///
/// Beside `columns` it looks at runs of lines that have the same number of fields, mostly numbers.
std::optional<std::string> withoutFigures(std::string_view text, std::vector<Column>& columns,
                                          const HoldsPersonalNumber& holdsPersonalNumber, const Work& work);

} // namespace chunkscope::cleaning
