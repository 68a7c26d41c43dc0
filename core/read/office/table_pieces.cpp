#include "core/read/office/table_pieces.h"

#include <algorithm>
#include <utility>

namespace chunkscope::office {

namespace {

/// In bytes: a cell such as "4.2" before a heading is its number.
constexpr std::size_t longestHeadingNumber = 8;

bool isHeading(const Piece& piece) {
    return piece.kind == BlockKind::Heading;
}

/// The rows above `end`, as a header.
Grid topOf(const Grid& grid, std::size_t end) {
    Grid top;
    for (const containers::Cell& cell : grid.cells)
        if (cell.row < end)
            top.add(cell.row, cell.column, cell.text());
    for (const containers::Merge& merge : grid.shape.merges)
        if (merge.row < end)
            top.shape.merges.push_back(merge);
    top.shape.headerEnd = end;
    return top;
}

} // namespace

void TablePieces::addRow(std::vector<TableCell> cells, bool isHeader) {
    std::vector<Pieces*> filled;
    std::size_t headed = 0;
    std::size_t pieces = 0;
    for (TableCell& cell : cells) {
        std::erase_if(cell.content, isBlankPiece);
        if (!cell.content.empty())
            filled.push_back(&cell.content);
        headed += std::any_of(cell.content.begin(), cell.content.end(), isHeading) ? 1 : 0;
        pieces += cell.content.size();
    }
    const bool isOnePieceEach = pieces == filled.size();
    if (isOnePieceEach && filled.size() == 2 && isHeading(filled[1]->front())) {
        const Piece& number = filled[0]->front();
        const std::string label = flattened({number});
        if (label.size() <= longestHeadingNumber && label.find_first_of("0123456789") != std::string::npos) {
            filled[1]->front().text.insert(0, label + ' ');
            filled.erase(filled.begin());
            headed = 1;
        }
    }
    // A heading's style is also used to make the names of columns stand out.
    const bool namesColumns =
        isOnePieceEach && filled.size() > 1 &&
        (headed > 1 || isHeader || (row_ == 0 && filled.size() > 2) || !isHeading(filled[0]->front()));
    if (headed == 0 || namesColumns) {
        if (isHeader && grid_.shape.headerEnd == row_ && !header_)
            grid_.shape.headerEnd = row_ + 1;
        addCells(cells);
    } else if (isOnePieceEach && filled.size() > 2) {
        // The other cells are data, which need their columns.
        endPart();
        pieces_.push_back(filled[0]->front());
        addCells(cells);
    } else {
        endPart();
        for (Pieces* content : filled)
            append(pieces_, std::move(*content));
    }
    ++row_;
}

void TablePieces::addCells(const std::vector<TableCell>& cells) {
    std::vector<containers::Merge>& merges = grid_.shape.merges;
    for (const TableCell& cell : cells) {
        for (const Piece& piece : cell.content) {
            if (piece.text.size() > longestParagraph_ && piece.look.size > 0) {
                longestParagraph_ = piece.text.size();
                look_ = piece.look;
            }
        }
        grid_.add(row_, cell.column, flattened(cell.content));
        LowestCell& lowest = lowest_[cell.column];
        if (cell.continuesAbove && cell.content.empty() && row_ > 0)
            lowest.extent.rows = row_ - lowest.extent.row + 1;
        else
            lowest = {{row_, static_cast<std::uint32_t>(cell.column), static_cast<std::uint32_t>(cell.rows),
                       static_cast<std::uint32_t>(cell.columns)}};
        lowest.extent.column = static_cast<std::uint32_t>(cell.column);
        if (lowest.extent.rows == 1 && lowest.extent.columns == 1)
            continue;
        if (!lowest.merge) {
            lowest.merge = merges.size();
            merges.emplace_back();
        }
        merges[*lowest.merge] = lowest.extent;
    }
}

void TablePieces::endPart() {
    const containers::Cells cells = grid_.sorted();
    if (!header_) {
        const bool isOneRowOfNames = row_ == 1 && cells.size() > 1 && !hasFigure(cells);
        header_ = topOf(grid_, isOneRowOfNames ? 1 : grid_.shape.headerEnd);
    }
    const std::size_t headerEnd = header_->shape.headerEnd;
    if (!cells.empty() && cells.back().row >= headerEnd) {
        pieces_.push_back(tablePiece(std::move(grid_)));
        pieces_.back().look = look_;
        hasWrittenHeader_ = true;
    }
    grid_ = topOf(*header_, headerEnd);
    lowest_.clear();
}

Pieces TablePieces::finish() {
    endPart();
    if (!hasWrittenHeader_ && !grid_.cells.empty())
        pieces_.insert(pieces_.begin(), tablePiece(std::move(grid_)));
    return std::move(pieces_);
}

} // namespace chunkscope::office
