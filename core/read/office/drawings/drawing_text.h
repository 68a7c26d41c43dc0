#pragma once

#include "core/read/office/office.h"
#include "core/read/office/pieces.h"

#include <array>
#include <span>

// The text of shapes, tables, charts and comments, in DrawingML.
namespace chunkscope::office {

struct Bullet {
    bool isShown = false;
    /// Of automatic numbers, such as "romanLcParenR". Empty for a plain bullet.
    std::string_view scheme;
    std::size_t start = 1;
    /// Of a plain bullet.
    std::string marker = "-";

    friend bool operator==(const Bullet&, const Bullet&) = default;
};

/// How the paragraphs of each level are marked, and how large they are. It points into the parts that it was read from.
struct Bullets {
    std::array<Bullet, 9> ofLevel;
    /// In hundredths of a point; 0 where nothing names one.
    std::array<std::size_t, 9> sizeOfLevel{};

    /// These, overridden by a list style such as `a:lstStyle`.
    Bullets with(Xml listStyle) const;
};

/// The paragraphs and list items of a `txBody`.
Pieces readTextBody(Xml body, const Bullets& inherited = {});

/// A picture that lies over a table, with its middle measured from the table's top left corner.
struct Icon {
    double x = 0;
    double y = 0;
    std::string text;
};

/// An `a:tbl`. A blank cell gets the text of the icon that lies over it.
Piece readDrawingTable(Xml table, std::span<const Icon> icons = {});

} // namespace chunkscope::office
