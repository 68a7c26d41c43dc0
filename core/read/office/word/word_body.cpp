#include "core/read/office/word/word_body.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/code_blocks.h"
#include "core/read/office/drawings/drawing.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/office/numbers/numerals.h"
#include "core/read/office/word/word_imports.h"

#include <algorithm>
#include <utility>

namespace chunkscope::office {

namespace {

/// In characters. Contracts give whole clauses a heading's style, for the sake of its numbering.
constexpr std::size_t longestHeading = 250;
constexpr int bodyTextLevel = 9;
/// Word allows 63 columns.
constexpr std::size_t widestCell = 1024;
constexpr std::size_t blocksBetweenReports = 1024;

/// Rows or cells, which content controls and custom markup may wrap.
void collect(Xml parent, std::string_view name, std::vector<Xml>& found) {
    for (const Xml child : parent) {
        if (child.is(name))
            found.push_back(child);
        else if (!child.is("del") && !child.is("moveFrom") && !child.name().ends_with("Pr"))
            collect(child, name, found);
    }
}

std::vector<Xml> all(Xml parent, std::string_view name) {
    std::vector<Xml> found;
    collect(parent, name, found);
    return found;
}

bool holdsBackdrop(Xml element) {
    if (element.is("background") || element.is("pict") || (element.is("anchor") && element.flag("behindDoc")))
        return true;
    for (const Xml child : element)
        if (holdsBackdrop(child))
            return true;
    return false;
}

void addIconTexts(Xml element, Pieces& pieces) {
    if (element.is("docPr"))
        pieces.push_back({.text = iconText(element.text("descr"), element.text("title"))});
    else if (element.is("shape"))
        pieces.push_back({.text = iconText(element.text("alt"), element.text("title"))});
    else if (!element.is("del"))
        for (const Xml child : element)
            addIconTexts(child, pieces);
}

} // namespace

WordBody::WordBody(Package& package, const Part& document)
    : package_(package), document_(document), stylesPart_(package.load(document.target("styles"))),
      numberingPart_(package.load(document.target("numbering"))), styles_(stylesPart_.root()),
      numbering_(numberingPart_.root(), styles_), footnotes_(package.load(document.target("footnotes"))),
      endnotes_(package.load(document.target("endnotes"))), comments_(package.load(document.target("comments"))) {}

Pieces WordBody::read(Xml story, const Part& part, const std::function<void(double)>& progress) {
    Pieces notes;
    Flow flow{part, &notes, Story::Outermost};
    std::vector<Xml> blocks;
    for (const Xml block : story)
        blocks.push_back(block);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (progress && index % blocksBetweenReports == 0)
            progress(static_cast<double>(index) / static_cast<double>(blocks.size()));
        addBlock(blocks[index], flow);
    }
    Pieces pieces = finish(flow);
    append(pieces, std::exchange(endnoteTexts_, {}));
    return pieces;
}

Pieces WordBody::blocksOf(Xml parent, const Part& part, Pieces* notes) {
    Flow flow{part, notes};
    addBlocks(parent, flow);
    return finish(flow);
}

Pieces WordBody::finish(Flow& flow) {
    if (flow.open)
        place({.text = flow.open->text()}, flow);
    append(flow.pieces, std::move(flow.waiting));
    return withCodeBlocks(std::move(flow.pieces));
}

void WordBody::addBlocks(Xml parent, Flow& flow) {
    for (const Xml child : parent)
        addBlock(child, flow);
}

void WordBody::addBlock(Xml block, Flow& flow) {
    package_.work().throwIfStopped();
    const std::string_view name = block.name();
    if (name == "p")
        addParagraph(block, flow);
    else if (name == "tbl")
        addTable(block, flow);
    else if (name == "sectPr")
        sections_.push_back(block);
    else if (name == "altChunk")
        place(readImport(block, flow.part, package_), flow);
    else if (name == "oMath" || name == "oMathPara")
        place({.text = equationText(block)}, flow);
    else if (name != "del" && name != "moveFrom" && !name.ends_with("Pr"))
        addBlocks(block, flow);
}

bool WordBody::hasBackdrop() {
    if (!hasBackdrop_) {
        hasBackdrop_ = holdsBackdrop(document_.root());
        for (const auto& [type, name] : document_.targetsOfType)
            if ((type == "header" || type == "footer") && !*hasBackdrop_)
                hasBackdrop_ = holdsBackdrop(package_.load(name).root());
    }
    return *hasBackdrop_;
}

void WordBody::addParagraph(Xml paragraph, Flow& flow) {
    const Xml properties = paragraph["pPr"];
    const WordFormat format = styles_.ofParagraph(properties);
    if (!flow.open) {
        const auto isOnBarePaper = [this, &flow] {
            return flow.story == Story::Outermost && !isInFrameTable_ && !hasBackdrop();
        };
        flow.open.emplace(
            styles_, package_,
            WordParagraph::Surroundings{[this, &flow](Xml element) { return anchor(element, flow); }, isOnBarePaper});
    }
    flow.open->add(paragraph, format);

    const Xml mark = properties["rPr"];
    if (mark["del"] || mark["moveFrom"] || format.isDropCap)
        return;
    if (const Xml section = properties["sectPr"])
        sections_.push_back(section);
    // A paragraph that is hidden with its mark takes no number.
    const bool isUnseen =
        styles_.ofRun(mark, format).hidden.value_or(false) && withoutFurniture(flow.open->text()).empty();
    Piece piece = isUnseen ? Piece{.text = flow.open->text()} : pieceOf(*flow.open, format);
    piece.look = format.isLabel ? Look() : flow.open->look();
    place(std::move(piece), flow);
    flow.open.reset();
}

Piece WordBody::pieceOf(const WordParagraph& paragraph, const WordFormat& format) {
    const ListLabel label = numbering_.next(format);
    const std::string text = paragraph.text();
    const int outline = format.isTitle ? 0 : format.outlineLevel.value_or(bodyTextLevel);
    if (outline >= 0 && outline < bodyTextLevel && countCodePoints(text) <= longestHeading) {
        if (format.isTitle && title_.empty())
            title_ = collapsed(withoutFurniture(text));
        const bool isStruck = hasFurniture(text) && trimmed(withoutFurniture(text)).empty();
        return {BlockKind::Heading, label.text == "-" || isStruck ? text : label.text + ' ' + text, outline + 1};
    }
    if (!label.text.empty() && trimmed(text).empty())
        return {.text = label.text == "-" ? "" : label.text};
    if (format.isCode)
        return {BlockKind::Code, text};
    if (!label.text.empty())
        return {BlockKind::ListItem, text, label.depth, label.text};
    return paragraph.looksTyped() ? Piece{BlockKind::Code, text, onlyTyped} : Piece{BlockKind::Paragraph, text};
}

void WordBody::place(Piece piece, Flow& flow) {
    const bool staysOpen = piece.kind == BlockKind::ListItem || piece.kind == BlockKind::Code;
    if (!staysOpen)
        append(flow.pieces, std::exchange(flow.waiting, {}));
    flow.pieces.push_back(std::move(piece));
    append(flow.pieces, std::exchange(flow.anchored, {}));
    if (flow.story == Story::Outermost)
        append(staysOpen ? flow.waiting : flow.pieces, std::exchange(*flow.notes, {}));
}

void WordBody::addTable(Xml table, Flow& flow) {
    if (flow.open)
        place({.text = flow.open->text()}, flow);
    flow.open.reset();

    const std::vector<Xml> rows = all(table, "tr");
    // A table of one cell is a frame around ordinary text.
    if (const auto cells = rows.size() == 1 ? all(rows[0], "tc") : std::vector<Xml>();
        cells.size() == 1 && !rows[0]["trPr"]["del"]) {
        const bool wasInFrameTable = std::exchange(isInFrameTable_, true);
        addBlocks(cells.front(), flow);
        isInFrameTable_ = wasInFrameTable;
        return;
    }
    TablePieces gathered;
    for (const Xml row : rows)
        if (!row["trPr"]["del"])
            gathered.addRow(cellsOf(row, flow), row["trPr"]["tblHeader"].isOn());
    append(flow.pieces, std::exchange(flow.waiting, {}));
    append(flow.pieces, gathered.finish());
    place({}, flow);
}

std::vector<TableCell> WordBody::cellsOf(Xml row, Flow& flow) {
    std::vector<TableCell> cells;
    std::size_t column = std::min(row["trPr"]["gridBefore"].count("val"), widestCell);
    for (const Xml element : all(row, "tc")) {
        const Xml properties = element["tcPr"];
        if (properties["cellDel"])
            continue;
        const auto isCovered = [&](Xml merge) { return merge && merge.attribute("val") != "restart"; };
        TableCell cell{.column = column,
                       .columns = std::clamp<std::size_t>(properties["gridSpan"].count("val"), 1, widestCell),
                       .continuesAbove = isCovered(properties["vMerge"])};
        column += cell.columns;
        // Word does not count the empty paragraph of a covered cell in its list.
        const bool continuesLeft = isCovered(properties["hMerge"]) && !cells.empty();
        if (!(cell.continuesAbove || continuesLeft) || element.find("t")) {
            cell.content = blocksOf(element, flow.part, flow.notes);
            if (std::all_of(cell.content.begin(), cell.content.end(), isBlankPiece))
                addIconTexts(element, cell.content);
        }
        if (continuesLeft && cell.content.empty())
            cells.back().columns += cell.columns;
        else
            cells.push_back(std::move(cell));
    }
    return cells;
}

std::string WordBody::anchor(Xml element, Flow& flow) {
    const std::string_view name = element.name();
    if (name == "drawing" || name == "pict" || name == "object") {
        const auto textBox = [&](Xml content) { return blocksOf(content, flow.part, flow.notes); };
        append(flow.anchored, readDrawing(element, flow.part, package_, textBox));
    } else if (name == "subDoc") {
        package_.omit(Omission::MissingPart);
    } else if (name == "contentPart") {
        package_.omit(Omission::Picture);
    } else if (flow.notes == nullptr) {
        return {};
    } else if (name == "footnoteReference") {
        return addNote(element, footnotes_, "decimal", *flow.notes);
    } else if (name == "endnoteReference") {
        return addNote(element, endnotes_, "lowerRoman", endnoteTexts_);
    } else if (name == "commentReference" || name == "commentRangeEnd") {
        if (const Xml comment = comments_.take(element.attribute("id")))
            flow.notes->push_back(
                commentPiece(comment.text("author"), flattened(blocksOf(comment, comments_.part(), nullptr))));
    }
    return {};
}

std::string WordBody::addNote(Xml reference, WordNotes& notes, std::string_view format, Pieces& to) {
    // A note may have comments but no notes, which also bounds the recursion.
    const Xml note = isInNote_ ? Xml() : notes.take(reference.attribute("id"));
    if (!note)
        return {};
    // A mark of the author's own stands in the text and in the note, and takes no number.
    const std::string label = reference.flag("customMarkFollows") ? "" : numeral(notes.nextNumber(), format);
    Pieces comments;
    isInNote_ = true;
    to.push_back(notePiece(label, blocksOf(note, notes.part(), &comments)));
    isInNote_ = false;
    append(to, std::move(comments));
    return label.empty() ? "" : noteMark(label);
}

} // namespace chunkscope::office
