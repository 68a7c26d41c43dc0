#pragma once

#include "core/read/containers/cells.h"
#include "core/read/office/numbers/number_format.h"
#include "core/read/office/package.h"

namespace chunkscope::office {

/// A shared or inline string or a comment, plain or in runs, without its phonetic guides.
std::string sheetString(Xml item);

/// Turns a workbook's cells into the text that they show.
class SheetCells {
public:
    SheetCells(Package& package, const Part& workbook);

    /// The visible cells of a `worksheet`. The grid must not outlive this object.
    Grid read(Xml sheet);

private:
    void add(Xml cell, std::size_t row, std::size_t column, Grid& grid);

    Package& package_;
    std::vector<std::string> sharedStrings_;
    std::map<std::size_t, NumberFormat> formatOfId_;
    /// Never empty.
    std::vector<const NumberFormat*> formatOfStyle_;
};

} // namespace chunkscope::office
