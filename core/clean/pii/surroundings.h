#pragma once

#include "core/base/work.h"
#include "core/clean/table_cells.h"

#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// A document, with what tells a personal number in it from any other: the words before it, and its column's header.
class Surroundings {
public:
    Surroundings(const Document& document, const Work& work);

    const std::string_view text;
    const Work& work;
    const std::vector<Column> columns;

    /// Whether one of a list of lower-case words (see `isListed`) stands shortly before an offset in its paragraph,
    /// or heads the column that the offset is in.
    bool announce(std::size_t offset, std::string_view words) const;

private:
    struct Cell {
        Span span;
        Span header;
    };
    /// In the order of the text.
    std::vector<Cell> cells_;
};

} // namespace chunkscope::cleaning
