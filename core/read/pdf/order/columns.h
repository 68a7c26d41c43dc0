#pragma once

// core/read/pdf/order finds the order in which a page is read: first its columns, then the rows of each
// (reading_order.h).

#include "core/read/pdf/page/box.h"

#include <vector>

namespace chunkscope::pdf {

/// A line or a table, as far as its place in the reading order goes.
struct Patch {
    Box box;
    /// How many lines of running text it is worth: 0 for a label, a number or a piece of a formula.
    float prose = 0;
    std::size_t order = 0; ///< when it was drawn
    std::size_t id = 0;    ///< the caller's
};

/// Cuts a page along the gutters between columns of running text, and above and below them. Gives the parts in
/// reading order. `em` is the size of the body's type.
std::vector<std::vector<Patch>> columnsOf(std::vector<Patch> patches, float em, bool rightToLeft);

} // namespace chunkscope::pdf
