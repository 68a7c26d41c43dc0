#pragma once

#include "core/text/document.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Writes the Markdown and the blocks of a rich format, so that all readers give the same shapes. Text must be valid
/// UTF-8 without NUL. It is trimmed and otherwise copied as it is; a blank block is left out. Each method gives the
/// span where its text now stands, without the marks around it.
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
    /// The first row is the header, and short rows are padded. A cell's white space is collapsed and its `|` escaped.
    /// Gives the span of each cell that was passed.
    std::vector<std::vector<Span>> table(const Rows& rows);

    /// Another document's text and blocks, without its pages, title and warnings. Its headings go `deeper` levels down.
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
    Span add(BlockKind kind, int level, std::string_view before, std::string_view text, std::string_view after = {});
    void separate(BlockKind next);

    Document document_;
    std::size_t pendingPages_ = 0;
};

/// The words of the heading that opens a document, furniture aside; empty if it opens otherwise.
std::string openingHeading(const Document& document);

} // namespace chunkscope
