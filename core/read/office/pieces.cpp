#include "core/read/office/pieces.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/grid_table.h"
#include "core/read/inline_marks.h"
#include "core/text/pattern.h"

namespace chunkscope::office {

namespace {

/// A name is stored once and repeated in each comment, so its length is bounded.
constexpr std::size_t longestAuthor = 100;

std::string flattened(Grid& table) {
    std::string text;
    forEachRow(table.sorted(), [&](containers::Cells row) {
        for (const containers::Cell& cell : row) {
            if (!text.empty())
                text += &cell == row.data() ? "; " : ", ";
            text += cell.text();
        }
    });
    return text;
}

} // namespace

bool isBlankPiece(const Piece& piece) {
    return !piece.table && trimmed(piece.text).empty();
}

Piece tablePiece(Grid grid) {
    return {.kind = BlockKind::Table, .table = std::make_shared<Grid>(std::move(grid))};
}

Piece commentPiece(std::string_view author, std::string_view text, std::string_view subject) {
    if (trimmed(text).empty())
        return {};
    std::string line = "Comment";
    if (!subject.empty())
        line.append(" on ").append(subject);
    if (const std::string name = excerpt(author.substr(0, codePointStart(author, 4 * longestAuthor)), longestAuthor);
        !name.empty())
        line += " (" + name + ")";
    return {.text = line.append(": ").append(trimmed(text))};
}

Piece notePiece(std::string_view label, const Pieces& content) {
    return {.text = (label.empty() ? "" : noteMark(label) + ": ") + flattened(content)};
}

std::string iconText(std::string_view description, std::string_view title) {
    static const Pattern automatic(R"((?i)^(?:picture|image|graphic) ?\d*$|^(?:cid:|data:|https?://)|)"
                                   R"(\.(?:png|jpe?g|gif|bmp|svg|tiff?|[ew]mf|ico|webp)$)");
    for (const std::string_view text : {description, title}) {
        // Office adds a paragraph to say that it wrote the description itself.
        std::string words = collapsed(text.substr(0, text.find("\n\n")));
        if (!words.empty() && !automatic.find(words))
            return words;
    }
    return {};
}

void append(Pieces& pieces, Pieces more) {
    pieces.insert(pieces.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

std::string flattened(const Pieces& pieces) {
    std::string text;
    for (const Piece& piece : pieces) {
        if (piece.kind == BlockKind::ListItem && !trimmed(withoutFurniture(piece.text)).empty())
            text += piece.marker + ' ';
        text += piece.table                          ? flattened(*piece.table)
                : piece.kind == BlockKind::Furniture ? asFurniture(piece.text)
                                                     : piece.text;
        text += ' ';
    }
    return collapsed(text);
}

void write(DocumentBuilder& builder, const Pieces& pieces, const Work& work) {
    for (const Piece& piece : pieces) {
        work.throwIfStopped();
        switch (piece.kind) {
        case BlockKind::Heading:
            builder.heading(piece.level, collapsed(piece.text));
            break;
        case BlockKind::ListItem:
            builder.listItem(piece.level, piece.marker, piece.text);
            break;
        case BlockKind::Table:
            addTable(builder, piece.table->sorted(), piece.table->shape, {work.stop});
            break;
        case BlockKind::Code:
            builder.code(withoutFurniture(piece.text)); // no rule may remove it from code
            break;
        case BlockKind::Furniture:
            builder.furniture(piece.text);
            break;
        default:
            if (piece.imported)
                builder.append(*piece.imported, 0);
            else
                builder.paragraph(piece.text);
        }
    }
}

} // namespace chunkscope::office
