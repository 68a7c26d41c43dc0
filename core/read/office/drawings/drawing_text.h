#pragma once

#include "core/read/containers/xml.h"
#include "core/read/office/pieces.h"

#include <array>

// The text of shapes, tables, charts and comments, in DrawingML.
namespace chunkscope::office {

struct Bullet {
    bool isShown = false;
    /// Of automatic numbers, such as "romanLcParenR". Empty for a plain bullet.
    std::string_view scheme;
    std::size_t start = 1;

    friend bool operator==(const Bullet&, const Bullet&) = default;
};

/// How the paragraphs of each level are marked. It points into the parts that it was read from.
struct Bullets {
    std::array<Bullet, 9> ofLevel;

    /// These, overridden by a list style such as `a:lstStyle`.
    Bullets with(Xml listStyle) const;
};

/// The paragraphs and list items of a `txBody`.
Pieces readTextBody(Xml body, const Bullets& inherited = {});

/// An `a:tbl`.
Piece readDrawingTable(Xml table);

} // namespace chunkscope::office
