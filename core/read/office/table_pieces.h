#pragma once

#include "core/read/office/pieces.h"

#include <map>
#include <optional>

namespace chunkscope::office {

struct TableCell {
    std::size_t column = 0;
    std::size_t columns = 1;
    std::size_t rows = 1;
    /// It lengthens the cell above it, which is how Word merges cells downwards.
    bool continuesAbove = false;
    Pieces content;
};

/// Gathers a word processor's table. People also use tables to lay out a page, so a heading in a cell stays a heading:
/// the table ends before it, and goes on after it with its header repeated.
class TablePieces {
public:
    /// `isHeader` if the file marks the row to be repeated on each page.
    void addRow(std::vector<TableCell> cells, bool isHeader);
    Pieces finish();

private:
    /// The lowest cell of a column so far, and its place among the grid's merges if it is one.
    struct LowestCell {
        containers::Merge extent;
        std::optional<std::size_t> merge;
    };

    void addCells(const std::vector<TableCell>& cells);
    void endPart();

    Pieces pieces_;
    Grid grid_;
    std::map<std::size_t, LowestCell> lowest_;
    std::uint32_t row_ = 0;
    /// The rows that each part starts with. They are chosen when the first part ends.
    std::optional<Grid> header_;
    bool hasWrittenHeader_ = false;
    /// Of the longest paragraph.
    Look look_;
    std::size_t longestParagraph_ = 0;
};

} // namespace chunkscope::office
