#pragma once

#include "core/clean/pass.h"
#include "core/clean/table_cells.h"

#include <vector>

namespace chunkscope::cleaning {

/// Every mention of a person, in order: the names that are spotted, in a column of names or on the user's list, and
/// each of their words wherever else it stands. Those words are added to the pass's notes, and the ones already there
/// count too.
std::vector<Span> findNames(Pass& pass, const std::vector<Column>& columns);

} // namespace chunkscope::cleaning
