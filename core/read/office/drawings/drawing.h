#pragma once

#include "core/read/office/package.h"
#include "core/read/office/pieces.h"

#include <functional>

namespace chunkscope::office {

/// Reads the `w:txbxContent` of one of Word's text boxes.
using TextBoxReader = std::function<Pieces(Xml content)>;

/// All text under an element of DrawingML or VML in `part`: shapes, groups, tables, charts, SmartArt and WordArt.
/// Pictures, embedded objects and hidden shapes are counted as omissions.
Pieces readDrawing(Xml drawing, const Part& part, Package& package, const TextBoxReader& textBox = {});

/// Whether a shape, group or frame is hidden, as in the selection pane.
bool isHiddenShape(Xml shape);

} // namespace chunkscope::office
