#pragma once

#include "core/base/work.h"
#include "core/read/containers/cells.h"

#include <memory>

namespace chunkscope::office {

/// A block that is read but not yet written, since it may turn out to be part of a cell, a note or a footer.
struct Piece {
    BlockKind kind = BlockKind::Paragraph;
    std::string text;
    /// A heading's level, or a list item's depth.
    int level = 0;
    /// A list item's bullet or number.
    std::string marker;
    std::shared_ptr<Grid> table;
    /// The blocks of `text`, if it is a whole document.
    std::shared_ptr<const Document> imported;
};

using Pieces = std::vector<Piece>;

Piece tablePiece(Grid grid);

/// "Comment (author): text". `subject` is the cell that it is about, if any.
Piece commentPiece(std::string_view author, std::string_view text, std::string_view subject = {});

void append(Pieces& pieces, Pieces more);

/// As one line. A table's cells are parted by commas and its rows by semicolons.
std::string flattened(const Pieces& pieces);

void write(DocumentBuilder& builder, const Pieces& pieces, const Work& work);

} // namespace chunkscope::office
