#pragma once

// DrawingML, the language of shapes, tables, charts and equations that Word, PowerPoint and Excel share. Start at
// readDrawing, which finds all the text under a shape.

#include "core/read/office/package.h"
#include "core/read/office/pieces.h"

#include <functional>

namespace chunkscope::office {

/// Reads the `w:txbxContent` of one of Word's text boxes.
using TextBoxReader = std::function<Pieces(Xml content)>;

/// All text under an element of DrawingML or VML in `part`: shapes, groups, tables, charts, SmartArt and WordArt.
/// Pictures and embedded objects are counted as omissions, and so are hidden shapes, whose text is furniture.
Pieces readDrawing(Xml drawing, const Part& part, Package& package, const TextBoxReader& textBox = {});

/// What was read from a shape that cannot be seen, as furniture.
Piece unseenPiece(const Pieces& content);

/// The text alternative of a `pic`.
std::string iconTextOf(Xml picture);

/// Whether a shape, group or frame is hidden, as in the selection pane.
bool isHiddenShape(Xml shape);

} // namespace chunkscope::office
