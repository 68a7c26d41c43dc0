#pragma once

#include "core/read/office/package.h"
#include "core/read/office/sheets/cell_places.h"
#include "core/read/office/sheets/cell_styles.h"

namespace chunkscope::office {

struct Worksheet {
    /// Without most of its rows.
    Part part;
    Part drawing;
    /// The cells that can be seen, in reading order.
    containers::Grid grid;
};

/// Turns a workbook's cells into the text that they show. Only that text is held, and never a whole sheet's XML.
class SheetCells {
public:
    /// `work` is told how much of the shared strings has been read.
    SheetCells(Package& package, const Part& workbook, const Work& work);

    /// The worksheet must not outlive this object.
    Worksheet read(const std::string& partName, const Work& work);

private:
    struct SharedString {
        const char* characters = "";
        std::size_t inCellFont = 0;
    };

    struct SharedFormula {
        std::string text;
        Place place;
    };

    /// The sheet that is being read.
    struct Sheet {
        containers::Grid grid;
        Place place;
        std::vector<std::uint32_t> hiddenRows;
        /// Indexes in the grid.
        std::vector<std::size_t> whiteCells;
        std::map<std::size_t, SharedFormula> sharedFormulas;
    };

    void addRow(Xml row, Sheet& sheet);
    void addCell(Xml cell, const CellStyle& style, Sheet& sheet);
    std::string formulaOf(Xml formula, const Sheet& sheet);
    std::string valueOf(Xml cell, const std::string& value, const CellStyle& style);

    Package& package_;
    CellStyles styles_;
    containers::TextStore sharedTexts_;
    std::vector<SharedString> sharedStrings_;
    std::vector<std::string> pictureTexts_;
};

} // namespace chunkscope::office
