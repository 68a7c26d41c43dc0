#include "core/read/office/sheets/sheet_cells.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/sheets/cell_objects.h"
#include "core/read/office/sheets/sheet_strings.h"

#include <charconv>

namespace chunkscope::office {

namespace {

std::string shownString(std::string_view text, std::size_t inCellFont, const CellStyle& style) {
    return style.format->ofText(style.font.show(text.substr(0, inCellFont)).append(text.substr(inCellFont)));
}

/// Whether cells may have a colour that their own style does not name.
bool hasOtherColours(Xml sheet) {
    return sheet["conditionalFormatting"] || sheet["picture"] || sheet["tableParts"]["tablePart"] ||
           sheet["extLst"].find("conditionalFormatting");
}

} // namespace

SheetCells::SheetCells(Package& package, const Part& workbook, const Work& work)
    : package_(package),
      styles_(package.load(workbook.target("styles")).root(), workbook.root()["workbookPr"].flag("date1904")),
      pictureTexts_(cellPictureTexts(workbook, package)) {
    const auto add = [&](Xml item) {
        const SheetString string(item);
        sharedStrings_.push_back({sharedTexts_.add(string.text), string.inCellFont});
    };
    package.loadList(workbook.target("sharedStrings"), "sst", "si", add, work);
}

Worksheet SheetCells::read(const std::string& partName, const Work& work) {
    Sheet sheet;
    Part part = package_.loadList(partName, "sheetData", "row", [&](Xml row) { addRow(row, sheet); }, work);
    containers::Grid& grid = sheet.grid;
    if (!hasOtherColours(part.root()))
        for (const std::size_t index : sheet.whiteCells)
            grid.cells[index].characters = grid.texts.add(asFurniture(grid.cells[index].text()));
    applyMerges(part.root(), grid);
    Part drawing = package_.load(part.target("drawing"));
    addCellObjects(part, drawing, package_, grid);
    package_.omit(Omission::HiddenCell, removeHiddenCells(part.root(), std::move(sheet.hiddenRows), grid));
    grid.sorted();
    return {std::move(part), std::move(drawing), std::move(grid)};
}

void SheetCells::addRow(Xml row, Sheet& sheet) {
    Place& place = sheet.place;
    place = {static_cast<std::uint32_t>(row.count("r", place.row + std::size_t{1})), 0};
    if (row.flag("hidden"))
        sheet.hiddenRows.push_back(place.row);
    for (const Xml cell : row) {
        const Place named = placeOf(cell.attribute("r"));
        place = {named.row > 0 ? named.row : place.row, named.column > 0 ? named.column : place.column + 1};
        if (cell.is("c") && *cell.begin())
            addCell(cell, styles_.at(cell.count("s")), sheet);
    }
}

void SheetCells::addCell(Xml cell, const CellStyle& style, Sheet& sheet) {
    const auto [row, column] = sheet.place;
    const std::string_view type = cell.attribute("t");
    const std::string value = cell["v"].text();
    const Xml formula = cell["f"];
    if (formula && formula.attribute("t") == "shared" && !formula.text().empty())
        sheet.sharedFormulas[formula.count("si")] = {formula.text(), sheet.place};

    std::string shown;
    bool isAllInCellFont = true;
    if (cell["is"]) {
        const SheetString string(cell["is"]);
        shown = shownString(string.text, string.inCellFont, style);
        isAllInCellFont = string.inCellFont == string.text.size();
    } else if (value.empty()) {
        if (formula && !(type == "str" && cell["v"]))
            shown = formulaOf(formula, sheet);
    } else if (type == "s") {
        const std::string_view digits = trimmed(value);
        std::size_t index = sharedStrings_.size();
        std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (index >= sharedStrings_.size())
            throw damaged("A cell refers to text that the workbook does not hold.");
        const auto [characters, inCellFont] = sharedStrings_[index];
        const std::string_view text = characters;
        package_.charge(text.size());
        isAllInCellFont = inCellFont == text.size();
        if (style.format->changesText() || style.font.changesText() || style.isWhiteOnWhite)
            shown = shownString(text, inCellFont, style);
        else if (!text.empty())
            sheet.grid.cells.push_back({row, column, characters});
    } else {
        shown = valueOf(cell, value, style);
    }
    // Runs with a font of their own may have any colour.
    if (style.isWhiteOnWhite && isAllInCellFont && !trimmed(shown).empty())
        sheet.whiteCells.push_back(sheet.grid.cells.size());
    sheet.grid.add(row, column, shown);
}

/// For a cell without a stored result. Of the cells that share a formula, only the first holds its text.
std::string SheetCells::formulaOf(Xml formula, const Sheet& sheet) {
    package_.omit(Omission::Formula);
    std::string text = formula.text();
    if (const auto shared = sheet.sharedFormulas.find(formula.count("si"));
        text.empty() && formula.attribute("t") == "shared" && shared != sheet.sharedFormulas.end()) {
        text = movedFormula(shared->second.text, shared->second.place, sheet.place);
        package_.charge(text.size());
    }
    return trimmed(text).empty() ? "" : "=" + text;
}

std::string SheetCells::valueOf(Xml cell, const std::string& value, const CellStyle& style) {
    const std::string_view type = cell.attribute("t");
    if (type == "b") {
        const bool isTrue = value != "0" && value != "false";
        return style.isCheckBox ? std::string(checkBox(isTrue)) : style.font.show(isTrue ? "TRUE" : "FALSE");
    }
    // The error only stands in for a picture in the cell.
    if (type == "e" && !cell.attribute("vm").empty()) {
        package_.omit(Omission::Picture);
        const std::size_t index = cell.count("vm") - 1;
        package_.charge(index < pictureTexts_.size() ? pictureTexts_[index].size() : 0);
        return index < pictureTexts_.size() ? pictureTexts_[index] : "";
    }
    std::string text = type == "str" || type == "inlineStr" ? style.format->ofText(withoutEscapes(value))
                       : type == "d"                        ? style.format->ofStoredDate(value)
                                                            : style.format->ofStoredNumber(value);
    return style.font.changesText() ? style.font.show(text) : text;
}

} // namespace chunkscope::office
