#include "core/read/office/open_document/odt_body.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/code_blocks.h"

#include <algorithm>
#include <utility>

namespace chunkscope::office {

namespace {

/// In characters. Contracts give whole clauses a heading's style, for the sake of its numbering.
constexpr std::size_t longestStyledHeading = 250;
constexpr std::size_t widestSpan = 1024;
/// One element stands for a run of equal cells, so their number and their size in bytes are bounded.
constexpr std::size_t mostRepeatedCells = 64;
constexpr std::size_t longestRepeatedCell = 100;
constexpr std::size_t blocksPerReport = 1024;

void addPictureTexts(Xml element, Pieces& pieces) {
    if (element.is("frame"))
        pieces.push_back({.text = iconText(element["desc"].text(), element["title"].text())});
    else
        for (const Xml child : element)
            addPictureTexts(child, pieces);
}

std::string controlText(Xml control) {
    if (control.is("checkbox") || control.is("radio")) {
        const std::string_view state =
            control.attribute(control.attribute("current-state").empty() ? "state" : "current-state");
        const bool isTicked = state == "checked" || control.flag("current-selected");
        return collapsed(std::string(checkBox(isTicked)) + ' ' + control.text("label"));
    }
    return control.is("password") ? "" : control.text(control.is("fixed-text") ? "label" : "current-value");
}

} // namespace

Pieces OdtBody::read(Xml story, const std::function<void(double)>& progress) {
    addControls(story["forms"]);
    std::vector<Xml> blocks;
    const std::function<void(Xml)> gather = [&](Xml parent) {
        for (const Xml block : parent) {
            if (block.is("section") && block.attribute("display") != "none")
                gather(block);
            else
                blocks.push_back(block);
        }
    };
    gather(story);
    Pieces pieces;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (progress && index % blocksPerReport == 0)
            progress(static_cast<double>(index) / static_cast<double>(blocks.size()));
        addBlock(blocks[index], pieces);
        append(pieces, std::exchange(notes_, {}));
    }
    append(pieces, std::exchange(endnotes_, {}));
    return withCodeBlocks(std::move(pieces));
}

void OdtBody::addControls(Xml parent) {
    for (const Xml child : parent) {
        if (child.is("form"))
            addControls(child);
        else
            controls_[child.attribute("id")] = child;
    }
}

Pieces OdtBody::blocksOf(Xml parent) {
    Pieces pieces;
    ++innerDepth_;
    for (const Xml block : parent)
        addBlock(block, pieces);
    --innerDepth_;
    return withCodeBlocks(std::move(pieces));
}

void OdtBody::addBlock(Xml block, Pieces& pieces) {
    work_.throwIfStopped();
    const std::string_view name = block.name();
    if (name == "p" || name == "h") {
        addParagraph(block, std::nullopt, pieces);
    } else if (name == "list") {
        addList(block, nullptr, pieces);
    } else if (name == "table") {
        addTable(block, pieces);
    } else if (name == "section" && block.attribute("display") == "none") {
        omissions_.add(Omission::HiddenText);
        pieces.push_back({BlockKind::Furniture, asFurniture(flattened(blocksOf(block)))});
    } else if (name == "frame") {
        const std::string text = addDrawing(block, pieces);
        pieces.push_back({.text = text});
    } else if (name != "tracked-changes" && name != "forms" && !name.ends_with("-source")) {
        for (const Xml child : block) // sections, indexes, shapes and their groups
            addBlock(child, pieces);
    }
}

void OdtBody::addParagraph(Xml element, const std::optional<Label>& label, Pieces& pieces) {
    Pieces anchored;
    const OdtParagraph paragraph(
        element, styles_, omissions_, [&](Xml inner) { return anchor(inner, anchored); },
        innerDepth_ == 0 && !styles_.hasBackdrop());
    const OdtFormat& format = paragraph.format();
    Piece piece{.text = paragraph.runs().text(), .look = format.isLabel ? Look() : paragraph.runs().look()};
    const std::size_t level = element.is("h")  ? element.count("outline-level", 1)
                              : format.isTitle ? 1
                                               : format.outlineLevel;

    std::string number = label ? label->text : "";
    if (element.is("h") && !label && level > 0 && styles_.outline() && !format.isUnnumbered &&
        !element.flag("is-list-header"))
        number = chapters_.next(styles_.outline(), level - 1, element.integer("start-value"));
    if (level > 0 && countCodePoints(piece.text) <= longestStyledHeading) {
        const std::string words = collapsed(withoutFurniture(piece.text));
        if (format.isTitle && title_.empty())
            title_ = words;
        piece.kind = BlockKind::Heading;
        piece.level = static_cast<int>(level);
        if (number != "-" && !words.empty())
            piece.text.insert(0, number + ' ');
    } else if (format.isCode || (number.empty() && paragraph.looksTyped())) {
        piece.kind = BlockKind::Code;
        piece.level = format.isCode ? 0 : onlyTyped;
    } else if (!number.empty()) {
        piece.kind = BlockKind::ListItem;
        piece.level = static_cast<int>(label ? label->depth : 0);
        piece.marker = number;
    }
    pieces.push_back(std::move(piece));
    append(pieces, std::move(anchored));
}

void OdtBody::addList(Xml element, const List* outer, Pieces& pieces) {
    const std::string_view styleName = element.attribute("style-name");
    List list{styles_.list(styleName)};
    if (outer != nullptr) {
        list = {list.style ? list.style : outer->style, outer->numbering, outer->depth + 1};
    } else {
        if (const std::string_view earlier = element.attribute("continue-list"); !earlier.empty())
            list.numbering = listOfId_[earlier];
        else if (element.flag("continue-numbering"))
            list.numbering = lastListOfStyle_[styleName];
        if (list.numbering == nullptr)
            list.numbering = &lists_.emplace_back();
        listOfId_[element.attribute("id")] = lastListOfStyle_[styleName] = list.numbering;
    }
    for (const Xml item : element) {
        // Only an item's first paragraph has its label, and an item that opens with another list has none.
        bool isLabelled = item.is("list-item");
        for (const Xml block : item) {
            work_.throwIfStopped();
            if (block.is("list")) {
                addList(block, &list, pieces);
            } else if (block.is("p") || block.is("h")) {
                addParagraph(
                    block,
                    Label{isLabelled ? list.numbering->next(list.style, list.depth, item.integer("start-value")) : "",
                          list.depth},
                    pieces);
            } else {
                addBlock(block, pieces);
                continue;
            }
            isLabelled = false;
        }
    }
}

void OdtBody::addTable(Xml table, Pieces& pieces) {
    // A table of one cell is a frame around ordinary text.
    const Xml row = table["table-row"];
    if (row && !row.next() && !table["table-header-rows"] && !(*row.begin()).next()) {
        append(pieces, blocksOf(*row.begin()));
        return;
    }
    TablePieces gathered;
    addRows(table, false, gathered);
    append(pieces, gathered.finish());
}

void OdtBody::addRows(Xml parent, bool isHeader, TablePieces& table) {
    for (const Xml row : parent) {
        if (!row.is("table-row")) {
            addRows(row, isHeader || row.is("table-header-rows"), table);
            continue;
        }
        std::vector<TableCell> cells;
        std::size_t column = 0;
        for (const Xml element : row) {
            const auto measure = [&](std::string_view name) {
                return std::clamp<std::size_t>(element.count(name), 1, widestSpan);
            };
            const std::size_t repeats = measure("number-columns-repeated");
            if (element.is("table-cell")) {
                TableCell cell{column, measure("number-columns-spanned"), element.count("number-rows-spanned", 1),
                               false, blocksOf(element)};
                if (std::all_of(cell.content.begin(), cell.content.end(), isBlankPiece))
                    addPictureTexts(element, cell.content);
                const bool isRepeated = repeats > 1 && flattened(cell.content).size() <= longestRepeatedCell;
                for (; isRepeated && cell.column + 1 < column + std::min(repeats, mostRepeatedCells); ++cell.column)
                    cells.push_back({.column = cell.column, .content = {{.text = flattened(cell.content)}}});
                cells.push_back(std::move(cell));
            }
            column += repeats;
        }
        table.addRow(std::move(cells), isHeader);
    }
}

std::string OdtBody::anchor(Xml element, Pieces& anchored) {
    if (element.is("note")) {
        const std::string label = collapsed(element["note-citation"].text());
        Piece note = notePiece(label, blocksOf(element["note-body"]));
        (element.attribute("note-class") == "endnote" ? endnotes_ : notes_).push_back(std::move(note));
        return label.empty() ? "" : noteMark(label);
    }
    if (!element.is("annotation"))
        return addDrawing(element, anchored);
    Piece comment = commentPiece(element["creator"].text(), flattened(blocksOf(element)));
    notes_.push_back(std::move(comment));
    return {};
}

/// Gives what stands in the line of text: a formula or a form's control.
std::string OdtBody::addDrawing(Xml shape, Pieces& anchored) {
    if (shape.is("control")) {
        const auto control = controls_.extract(shape.attribute("control"));
        return control ? controlText(control.mapped()) : "";
    }
    if (shape["object"] || shape["object-ole"]) {
        std::string formula = formulaOf_(shape["object"]);
        omissions_.add(Omission::Object, formula.empty() ? 1 : 0);
        return formula;
    }
    if (shape["image"])
        omissions_.add(Omission::Picture);
    else
        append(anchored, blocksOf(shape));
    return {};
}

} // namespace chunkscope::office
