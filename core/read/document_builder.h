#pragma once

#include "core/text/document.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Writes the Markdown and the blocks of a rich format, so that all readers give the same shapes. Text must be valid
/// UTF-8 without NUL. It is trimmed and otherwise copied as it is; a blank block is left out. Each method gives the
/// span where its text now stands, without the marks around it.
///
/// Any text may hold the furniture brackets of inline_marks.h. What stands between them is written as `~~words~~`,
/// inside the span that is given back. A block or table that holds nothing else becomes a Furniture block, and of a
/// row that holds nothing else the whole line is furniture.
class DocumentBuilder {
public:
    using Rows = std::vector<std::vector<std::string>>;

    /// Line breaks in it become spaces.
    Span heading(int level, std::string_view text);
    Span paragraph(std::string_view text);
    /// `marker` is "-" or a number such as "4."; `depth` counts from 0.
    Span listItem(int depth, std::string_view marker, std::string_view text);
    /// Keeps the first line's indentation.
    Span code(std::string_view text, std::string_view language = {});
    /// Something a person sees that is not the document's content. The `furniture` rule removes it.
    Span furniture(std::string_view text);

    /// Short rows are padded. A cell's white space is collapsed and its `|` escaped. Gives the span of each cell that
    /// was passed. The first `headerRows` rows, at least one, are marked Block::headerRow; Markdown's line of dashes
    /// stands under the first of them, and is marked too.
    std::vector<std::vector<Span>> table(const Rows& rows, std::size_t headerRows = 1);
    /// The same, row by row, for a table too large to hold twice. Nothing else may be added before `endTable`.
    void startTable(std::size_t columns, std::size_t headerRows = 1);
    /// The spans are valid until the next row.
    std::span<const Span> row(std::span<const std::string_view> cells);
    void endTable();

    /// Another document's text, blocks and inline furniture, without its pages, title and warnings. Its headings go
    /// `deeper` levels down.
    void append(const Document& part, int deeper);

    /// The next block starts a page. Call it before the first page too.
    void startPage();
    /// A page starts at this offset, inside a block that was already added.
    void startPageAt(std::size_t offset);

    /// For the title, warnings and word boxes.
    Document& document() { return document_; }
    /// If no title was set, a heading that opens the document is taken.
    Document finish();

private:
    struct OpenTable {
        std::size_t columns = 0;
        std::size_t headerRows = 1;
        std::size_t rows = 0;
        std::size_t block = 0; ///< its index, once it has a row
        bool hasStandingText = false;
        std::vector<Span> cells;
    };

    Span add(BlockKind kind, int level, std::string_view before, std::string_view text, std::string_view after = {});
    void separate(BlockKind next);
    Span write(std::string_view marked);
    bool takeFurnitureFrom(std::size_t offset);

    Document document_;
    std::size_t pendingPages_ = 0;
    /// As it was asked for, even if the block became furniture.
    BlockKind lastKind_ = BlockKind::Paragraph;
    OpenTable table_;
};

/// The words of the heading that opens a document, furniture aside; empty if it opens otherwise.
std::string openingHeading(const Document& document);

} // namespace chunkscope
