#include "core/read/office/sheets/cell_objects.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/inline_marks.h"
#include "core/read/office/drawings/drawing.h"
#include "core/read/office/sheets/cell_places.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace chunkscope::office {

namespace {

/// In pixels. The real sizes are not needed to tell which cell holds most of a control.
constexpr std::uint64_t usualRowHeight = 20;
constexpr std::uint64_t usualColumnWidth = 64;
/// In English Metric Units: an inch. A larger picture is no icon.
constexpr std::size_t largestIcon = 914'400;

struct CellObject {
    Place place;
    std::string text;
    bool isIcon = false;
};

std::uint32_t numberIn(std::string_view digits) {
    digits = trimmed(digits);
    std::uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

void appendAllText(Xml element, std::string& text) {
    element.visitContent([&](const std::string& part) { text += part; },
                         [&](Xml child) {
                             text += child.is("br") || child.is("div") ? " " : "";
                             appendAllText(child, text);
                         });
}

/// The legacy drawing has all that there is to know of a control: its place, its label and its state.
void addControls(const Part& sheet, Package& package, std::vector<CellObject>& objects) {
    const std::string name = sheet.targetWithId(sheet.root()["legacyDrawing"].reference());
    std::string bytes = package.bytesOf(name);
    if (bytes.find("Checkbox") == std::string::npos && bytes.find("Radio") == std::string::npos)
        return;
    // Excel leaves these open, as in HTML.
    for (std::size_t at = bytes.find("<br>"); at != std::string::npos; at = bytes.find("<br>", at))
        bytes.replace(at, 4, "    ");
    XmlDocument drawing;
    try {
        drawing = XmlDocument(std::move(bytes), name, package.options().maxNesting);
    } catch (const Error&) {
        package.omit(Omission::Object);
    }
    for (const Xml shape : drawing.root()) {
        const Xml control = shape["ClientData"];
        // Column, row, column and row of two corners, each followed by an offset in pixels.
        const std::vector<std::string> anchor = commaSeparated(control["Anchor"].text());
        const std::string_view type = control.attribute("ObjectType");
        if ((type != "Checkbox" && type != "Radio") || anchor.size() != 8 ||
            shape.attribute("style").find("visibility:hidden") != std::string_view::npos)
            continue;
        const auto pixels = [&](std::size_t at, std::uint64_t size) {
            return numberIn(anchor[at]) * size + std::min<std::uint64_t>(numberIn(anchor[at + 1]), size - 1);
        };
        const std::uint64_t middle = (pixels(2, usualRowHeight) + pixels(6, usualRowHeight)) / 2;
        // The box is at the left end of the control, and about as wide as a row is high.
        const std::uint64_t box = pixels(0, usualColumnWidth) + usualRowHeight / 2;
        std::string text = std::string(checkBox(numberIn(control["Checked"].text()) == 1)) + ' ';
        appendAllText(shape["textbox"], text);
        objects.push_back({{static_cast<std::uint32_t>(middle / usualRowHeight + 1),
                            static_cast<std::uint32_t>(box / usualColumnWidth + 1)},
                           collapsed(text)});
    }
}

void addPictureIcons(const Part& drawing, std::vector<CellObject>& objects) {
    const auto cornerOf = [](Xml corner) {
        return Place{numberIn(corner["row"].text()) + 1, numberIn(corner["col"].text()) + 1};
    };
    for (const Xml anchor : drawing.root()) {
        const Place from = cornerOf(anchor["from"]);
        const Place to = cornerOf(anchor["to"]);
        const bool isSmall = anchor["to"]
                                 ? to.row - from.row <= 1 && to.column - from.column <= 1
                                 : std::max(anchor["ext"].count("cx"), anchor["ext"].count("cy")) <= largestIcon;
        if (anchor["pic"] && anchor["from"] && isSmall)
            objects.push_back({from, iconTextOf(anchor["pic"]), true});
    }
}

std::vector<Xml> childrenOf(Xml parent) {
    std::vector<Xml> children;
    for (const Xml child : parent)
        children.push_back(child);
    return children;
}

Xml childAt(const std::vector<Xml>& children, std::size_t index) {
    return index < children.size() ? children[index] : Xml();
}

} // namespace

void addCellObjects(const Part& sheet, const Part& drawing, Package& package, containers::Grid& grid) {
    std::vector<CellObject> objects;
    addControls(sheet, package, objects);
    addPictureIcons(drawing, objects);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> textOfPlace;
    const auto from = [&](std::uint32_t row, std::uint32_t column) {
        return std::partition_point(grid.cells.begin(), grid.cells.end(), [&](const containers::Cell& cell) {
            return std::pair(cell.row, cell.column) < std::pair(row, column);
        });
    };
    for (const auto& [place, text, isIcon] : objects) {
        const bool isRowFilled = from(place.row, 0) != from(place.row + 1, 0);
        const bool isCellFilled = from(place.row, place.column) != from(place.row, place.column + 1);
        if (!isIcon || (isRowFilled && !isCellFilled))
            textOfPlace[{place.row, place.column}] += text + ' ';
    }
    for (auto& [place, text] : textOfPlace) {
        const auto cell = from(place.first, place.second);
        if (cell != from(place.first, place.second + 1))
            cell->characters = grid.texts.add(std::exchange(text, {}).append(cell->text()));
    }
    for (const auto& [place, text] : textOfPlace)
        grid.add(place.first, place.second, text);
    grid.sorted();
}

std::vector<std::string> cellPictureTexts(const Part& workbook, Package& package) {
    if (workbook.target("rdRichValue").empty())
        return {};
    const Part metadata = package.load(workbook.target("sheetMetadata"));
    const Part valuePart = package.load(workbook.target("rdRichValue"));
    const Part structurePart = package.load(workbook.target("rdRichValueStructure"));
    const std::vector<Xml> structures = childrenOf(structurePart.root());

    // A rich value is a list of fields, whose names are in its structure.
    std::vector<std::string> textOfValue;
    for (const Xml value : valuePart.root()) {
        Xml field = value["v"];
        for (Xml key = childAt(structures, value.count("s"))["k"]; field && key.attribute("n") != "Text";
             key = key.next())
            field = field.next();
        textOfValue.push_back(iconText(field.text(), ""));
    }
    std::vector<Xml> blocks;
    for (const Xml list : metadata.root())
        if (list.is("futureMetadata") && list.attribute("name") == "XLRICHVALUE")
            blocks = childrenOf(list);
    std::vector<std::string> texts;
    for (const Xml entry : metadata.root()["valueMetadata"]) {
        const std::size_t value =
            childAt(blocks, entry["rc"].count("v"))["extLst"]["ext"]["rvb"].count("i", textOfValue.size());
        texts.push_back(value < textOfValue.size() ? textOfValue[value] : "");
        package.charge(texts.back().size());
    }
    return texts;
}

} // namespace chunkscope::office
