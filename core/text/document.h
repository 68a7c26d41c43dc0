#pragma once

// core/text holds what every stage shares about text. Start here: a Document is UTF-8 text with typed blocks over it.
// offset_map.h leads from cleaned text back to what was read, letters.h classifies characters, boundaries/ finds
// graphemes, words and sentences, and code/ finds the definitions of source code.

#include "core/base/span.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

enum class BlockKind : std::uint8_t { Heading, Paragraph, ListItem, Table, Row, Code, Furniture };

/// A typed stretch of a document's text, with its Markdown marks and without white space at its ends.
struct Block {
    Span span;
    BlockKind kind = BlockKind::Paragraph;
    /// A heading's level from 1; a list item's depth from 0; `headerRow` for a table's header and delimiter lines.
    std::uint8_t level = 0;

    static constexpr std::uint8_t headerRow = 1;

    friend bool operator==(const Block&, const Block&) = default;
};

/// Where a word stands on its page as it is displayed: shares of the page's width and height, from the top left.
struct WordBox {
    Span span;
    std::uint32_t page = 0; ///< from 0
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
};

/// A scanned page or a large picture that seems to hold text, of which none was read.
struct UnreadPicture {
    std::uint32_t page = 0; ///< from 0
    /// Its place, as for a WordBox.
    float left = 0;
    float top = 0;
    float right = 1;
    float bottom = 1;
};

/// What every reader gives, and what cleaning gives back.
struct Document {
    /// Valid UTF-8 without NUL: Markdown for rich formats, the file itself for text and Markdown.
    std::string text;
    /// In the order of the text. They do not overlap, except that a Table is followed by the Rows inside it. Text
    /// between blocks counts as plain paragraphs.
    std::vector<Block> blocks;
    /// The offset at which each page starts, not decreasing, the first being 0. Empty for a format without pages.
    std::vector<std::size_t> pageStarts;
    /// In the order of the text. Only an extracted document has them; a cleaned one leads here by its OffsetMap.
    std::vector<WordBox> boxes;
    std::string title;
    /// The name of the reader, as the `as` option takes it.
    std::string format;
    /// Whole sentences on what was lost or doubtful. They quote no text of the document.
    std::vector<std::string> warnings;
    /// Furniture inside a block, such as a struck-out word: in order, not overlapping. The `furniture` rule removes it.
    /// Only an extracted document has it.
    std::vector<Span> inlineFurniture;
    /// Where the whole file is one Code block, its language as a Markdown fence would name it: "python", "json".
    std::string codeLanguage;
    std::vector<UnreadPicture> unreadPictures;
    /// The pages, from 0 and in order, whose text comes from OCR.
    std::vector<std::uint32_t> recognizedPages;
};

/// The page, from 1, that holds the offset; none if the document has no pages.
std::optional<std::size_t> pageAt(const Document& document, std::size_t offset);

/// A heading on one line, without its `#` or `=` marks, its underline, and what is struck out.
std::string headingSource(const Document& document, const Block& heading);

/// Its words alone: in Markdown, reStructuredText and AsciiDoc also without links' targets, emphasis, tags and ids.
std::string headingText(const Document& document, const Block& heading);

} // namespace chunkscope
