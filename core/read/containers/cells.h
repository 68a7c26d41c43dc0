#pragma once

#include "core/base/work.h"
#include "core/read/document_builder.h"

#include <cstdint>
#include <forward_list>
#include <span>

namespace chunkscope::containers {

/// A cell that is not blank. Only these are held, so a far-away cell or a huge span costs nothing. A large sheet has
/// tens of millions, which is why it is no larger than this.
struct Cell {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    /// Trimmed, and ended by a NUL.
    const char* characters = "";

    std::string_view text() const { return characters; }
};

/// In reading order: by row, then by column.
using Cells = std::span<const Cell>;

/// Keeps many short texts in a few large blocks. What it hands out stays in place, also when the store is moved.
class TextStore {
public:
    /// A copy of the text, ended by a NUL.
    const char* add(std::string_view text);

private:
    std::forward_list<std::string> blocks_;
};

/// A cell that covers several places, from its top left one.
struct Merge {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
};

/// What a file says about its cells beside their text.
struct GridShape {
    /// In reading order.
    std::vector<Merge> merges;
    /// The rows above this one are marked as a header: repeated on each page, or frozen on the screen.
    std::size_t headerEnd = 0;

    /// The places that a cell covers, which for most is only its own.
    Merge extentOf(const Cell& cell) const;
};

/// Cells together with their text and their shape.
struct Grid {
    /// Leaves a blank cell out. Cells and merges may come in any order.
    void add(std::size_t row, std::size_t column, std::string_view text);
    /// Puts cells and merges in reading order. Of two cells in one place, the first stays.
    Cells sorted();

    /// Their text is in `texts`, or outlives the grid.
    std::vector<Cell> cells;
    GridShape shape;
    TextStore texts;
};

/// The cells of the top row; none if there are no cells.
Cells firstRow(Cells cells);

/// The top rows, up to so many.
std::vector<Cells> firstRows(Cells cells, std::size_t most);

template <class Visit>
void forEachRow(Cells cells, const Visit& visit) {
    for (Cells row = firstRow(cells); !row.empty(); row = firstRow(cells)) {
        visit(row);
        cells = cells.subspan(row.size());
    }
}

/// The columns that hold a cell, from the left.
std::vector<std::uint32_t> columnsOf(Cells cells);

/// Amounts, shares, dates and times, as opposed to words.
bool isFigure(const Cell& cell);
bool hasFigure(Cells row);

} // namespace chunkscope::containers
