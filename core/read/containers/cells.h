#pragma once

#include "core/read/document_builder.h"

#include <deque>
#include <span>

namespace chunkscope::office {

/// A cell that is not blank. Only these are held, so a far-away cell or a huge span costs nothing.
struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;
    std::string_view text;
};

/// In reading order: by row, then by column.
using Cells = std::span<const Cell>;

/// Cells together with their text.
class Grid {
public:
    /// Leaves a blank cell out. Cells may come in any order.
    void add(std::size_t row, std::size_t column, std::string text);
    /// The same for text that outlives the grid.
    void addView(std::size_t row, std::size_t column, std::string_view text);
    /// Puts the cells in reading order. Of two in one place, the first stays.
    Cells sorted();

private:
    std::deque<std::string> texts_;
    std::vector<Cell> cells_;
};

std::vector<Cells> rowsOf(Cells cells);

/// The columns that hold a cell, from the left.
std::vector<std::size_t> columnsOf(Cells cells);

/// Writes a pipe table without its blank rows and columns. One that would be nearly all padding is written as a
/// paragraph a row, each value after its column's name, with a warning.
void addTable(DocumentBuilder& builder, Cells cells);

} // namespace chunkscope::office
