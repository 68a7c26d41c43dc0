#pragma once

#include "core/base/work.h"
#include "core/read/containers/cells.h"
#include "core/read/office/run_text.h"

#include <memory>

namespace chunkscope::office {

using containers::Grid;

/// A block that is read but not yet written, since it may turn out to be part of a cell, a note or a footer.
struct Piece {
    BlockKind kind = BlockKind::Paragraph;
    std::string text;
    /// A heading's level, or a list item's depth.
    int level = 0;
    /// A list item's bullet or number.
    std::string marker;
    /// Not known for what cannot be a heading by its type alone, such as a caption.
    Look look;
    std::shared_ptr<Grid> table;
    /// The blocks of `text`, if it is a whole document.
    std::shared_ptr<const Document> imported;
};

using Pieces = std::vector<Piece>;

bool isBlankPiece(const Piece& piece);

Piece tablePiece(Grid grid);

/// "Comment (author): text". `subject` is the cell that it is about, if any.
Piece commentPiece(std::string_view author, std::string_view text, std::string_view subject = {});

/// "[^1]: text"; without a label, the text alone.
Piece notePiece(std::string_view label, const Pieces& content);

/// A picture's text alternative; empty if it is only what programs put there by themselves, such as a file's name.
std::string iconText(std::string_view description, std::string_view title);

void append(Pieces& pieces, Pieces more);

/// As one line. A table's cells are parted by commas and its rows by semicolons.
std::string flattened(const Pieces& pieces);

void write(DocumentBuilder& builder, const Pieces& pieces, const Work& work);

} // namespace chunkscope::office
