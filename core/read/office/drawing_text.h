#pragma once

#include "core/read/office/pieces.h"
#include "core/read/office/xml.h"

#include <array>

// The text of shapes, tables, charts and comments, in DrawingML.
namespace chunkscope::office {

/// The element that says how a level's paragraphs are marked (`a:buChar`, `a:buAutoNum`, `a:buNone`), for each level.
struct Bullets {
    std::array<Xml, 9> ofLevel;

    /// These, overridden by a list style such as `a:lstStyle`.
    Bullets with(Xml listStyle) const;
};

/// The paragraphs and list items of a `txBody`.
Pieces readTextBody(Xml body, const Bullets& inherited = {});

/// An `a:tbl`.
Piece readDrawingTable(Xml table);

} // namespace chunkscope::office
