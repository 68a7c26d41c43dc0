#pragma once

#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

using Cell = std::vector<Word>;
using Cells = std::vector<Cell>;

struct Table {
    /// All of one length. A merged cell's words are in its first place; a label is repeated in its further rows.
    std::vector<Cells> rows;
    /// The x of each border between two columns.
    std::vector<float> borders;
    Box box;
    std::size_t order = 0; ///< when its first line was drawn
    std::size_t headerRows = 1;

    std::size_t columns() const { return borders.size() + 1; }
    std::size_t filledCells() const;

    /// Drops empty rows and columns, sets the box and the order from the lines that the table was made of, puts
    /// the columns in reading order, and takes further rows into the header if their tags or type say so.
    void finish(const Row& lines);
};

/// Appends a further line of text to a cell.
void extend(Cell& cell, const Cell& more);
std::string textOf(const Cell& cell);
std::size_t countFilled(const Cells& row);

/// Words of one line that stand too close to be in different cells.
struct Entry {
    Cell words;
    Box box;
    bool numeric = false;
};

/// A row of text cut at the gaps that are wider than a space, and at upright rules. Leader dots are left out.
std::vector<Entry> entriesOf(const Row& row, const std::vector<Rule>& uprightRules);

} // namespace chunkscope::pdf
