#pragma once

#include "core/read/containers/cells.h"
#include "core/read/office/office.h"

// Where a worksheet's cells stand. Rows and columns count from 1.
namespace chunkscope::office {

/// A part that the reference lacks is 0.
struct Place {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
};

/// Of a reference such as "B12".
Place placeOf(std::string_view reference);

/// Gives the grid the sheet's merges and frozen rows, and removes the cells that lie under a merged one, which may keep
/// old values.
void applyMerges(Xml sheet, containers::Grid& grid);

/// Removes the cells of hidden rows and columns, and gives their number. The others move up and to the left, so that no
/// gap parts a table.
std::size_t removeHiddenCells(Xml sheet, std::vector<std::uint32_t> hiddenRows, containers::Grid& grid);

/// A formula as it reads when it is copied from one cell to another.
std::string movedFormula(std::string_view formula, Place from, Place to);

} // namespace chunkscope::office
