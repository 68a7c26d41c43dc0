#pragma once

#include "core/clean/pii/names/name_spotter.h"
#include "core/clean/table_cells.h"

#include <functional>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The cells of a column that are names because of its header. A header such as "Surname" settles it. Under "Patient"
/// a cell must be able to be a name, and under "Name" most cells must bear that out. `holdsName` tells whether a name
/// has been found in a cell by other means.
std::vector<Span> nameCellsOf(std::string_view text, const Column& column, NameSpotter& spotter,
                              const std::function<bool(Span)>& holdsName);

} // namespace chunkscope::cleaning
