#include "core/read/office/word/word_body.h"

#include "core/base/utf8.h"
#include "core/read/office/drawings/drawing.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/office/numbers/numerals.h"
#include "core/read/office/word/word_code.h"
#include "core/read/office/word/word_imports.h"

#include <utility>

namespace chunkscope::office {

namespace {

/// In characters. Contracts give whole clauses a heading's style, for the sake of its numbering.
constexpr std::size_t longestHeading = 250;
constexpr int bodyTextLevel = 9;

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

} // namespace

WordBody::WordBody(Package& package, const Part& document)
    : package_(package), stylesPart_(package.load(document.target("styles"))),
      numberingPart_(package.load(document.target("numbering"))), styles_(stylesPart_.root()),
      numbering_(numberingPart_.root(), styles_), footnotes_(package.load(document.target("footnotes"))),
      endnotes_(package.load(document.target("endnotes"))), comments_(package.load(document.target("comments"))) {}

Pieces WordBody::read(Xml story, const Part& part) {
    Pieces notes;
    Pieces pieces = blocksOf(story, part, &notes, Story::Outermost);
    append(pieces, std::exchange(endnoteTexts_, {}));
    return pieces;
}

Pieces WordBody::blocksOf(Xml parent, const Part& part, Pieces* notes, Story story) {
    Flow flow{part, notes, story};
    addBlocks(parent, flow);
    if (flow.open)
        place({.text = flow.open->text()}, flow);
    append(flow.pieces, std::move(flow.waiting));
    return withCodeBlocks(std::move(flow.pieces));
}

void WordBody::addBlocks(Xml parent, Flow& flow) {
    for (const Xml child : parent) {
        package_.work().throwIfStopped();
        const std::string_view name = child.name();
        if (name == "p")
            addParagraph(child, flow);
        else if (name == "tbl")
            addTable(child, flow);
        else if (name == "sectPr")
            sections_.push_back(child);
        else if (name == "altChunk")
            place(readImport(child, flow.part, package_), flow);
        else if (name == "oMath" || name == "oMathPara")
            place({.text = equationText(child)}, flow);
        else if (name != "del" && name != "moveFrom" && !name.ends_with("Pr"))
            addBlocks(child, flow);
    }
}

void WordBody::addParagraph(Xml paragraph, Flow& flow) {
    const Xml properties = paragraph["pPr"];
    const WordFormat format = styles_.ofParagraph(properties);
    if (!flow.open)
        flow.open.emplace(styles_, package_, [this, &flow](Xml element) { return anchor(element, flow); });
    flow.open->add(paragraph, format);

    const Xml mark = properties["rPr"];
    if (mark["del"] || mark["moveFrom"])
        return;
    if (const Xml section = properties["sectPr"])
        sections_.push_back(section);
    const bool isUnseen = flow.open->text().empty() && styles_.ofRun(mark, format).hidden.value_or(false);
    place(isUnseen ? Piece() : pieceOf(*flow.open, format), flow);
    flow.open.reset();
}

Piece WordBody::pieceOf(const WordParagraph& paragraph, const WordFormat& format) {
    const ListLabel label = numbering_.next(format);
    const std::string& text = paragraph.text();
    const int outline = format.isTitle ? 0 : format.outlineLevel.value_or(bodyTextLevel);
    if (outline >= 0 && outline < bodyTextLevel && countCodePoints(text) <= longestHeading) {
        if (format.isTitle && title_.empty())
            title_ = collapsed(text);
        return {BlockKind::Heading, label.text == "-" ? text : label.text + ' ' + text, outline + 1};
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
    Grid grid;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Xml rowProperties = rows[row]["trPr"];
        if (rowProperties["del"])
            continue;
        const std::vector<Xml> cells = all(rows[row], "tc");
        // A table of one cell is a frame around ordinary text.
        if (rows.size() == 1 && cells.size() == 1) {
            addBlocks(cells.front(), flow);
            return;
        }
        std::size_t column = rowProperties["gridBefore"].count("val");
        for (const Xml cell : cells) {
            const Xml properties = cell["tcPr"];
            const auto isCovered = [&](Xml merge) { return merge && merge.attribute("val") != "restart"; };
            if (properties["cellDel"])
                continue;
            // Word does not count the empty paragraph of a covered cell in its list.
            if (!(isCovered(properties["vMerge"]) || isCovered(properties["hMerge"])) || cell.find("t"))
                grid.add(row, column, flattened(blocksOf(cell, flow.part, flow.notes)));
            column += std::max<std::size_t>(1, properties["gridSpan"].count("val"));
        }
    }
    place(tablePiece(std::move(grid)), flow);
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
    const std::string label =
        reference.flag("customMarkFollows") ? "" : "[^" + numeral(notes.nextNumber(), format) + "]";
    Pieces comments;
    isInNote_ = true;
    to.push_back({.text = (label.empty() ? "" : label + ": ") + flattened(blocksOf(note, notes.part(), &comments))});
    isInNote_ = false;
    append(to, std::move(comments));
    return label;
}

} // namespace chunkscope::office
