#pragma once

#include "core/read/containers/cells.h"
#include "core/read/office/package.h"

// What lies over a sheet's cells, or in them, and says something there: check boxes and icons.
namespace chunkscope::office {

/// Writes each check box and option button of a form, with its label, into the cell under it. A blank cell in a filled
/// row gets the text alternative of a picture that lies within it. The grid is in reading order before and after.
void addCellObjects(const Part& sheet, const Part& drawing, Package& package, containers::Grid& grid);

/// The text alternatives of the pictures that are the values of cells, by those cells' `vm` less one.
std::vector<std::string> cellPictureTexts(const Part& workbook, Package& package);

} // namespace chunkscope::office
