#pragma once

// Finds people's names for `pii`. `findNames` gathers them from the rules of name_spotter.h, from labelled columns,
// from the name model if there is one and from the user's list, and then finds their other mentions.

#include "core/clean/pass.h"
#include "core/clean/table_cells.h"

#include <vector>

namespace chunkscope::cleaning {

/// The names that the user wants masked, and those that must stay.
struct NameLists {
    std::vector<std::string> toMask;
    std::vector<std::string> toKeep;
};

/// Every mention of a person in the text, in order: the names that the rules or the name model find, those in a column
/// of names or on the user's list, and each of their words wherever else it stands. Those words are added to the pass's
/// notes, and the ones already there count too.
std::vector<Span> findNames(Pass& pass, std::string_view text, const std::vector<Column>& columns,
                            const NameLists& lists);

} // namespace chunkscope::cleaning
