#pragma once

#include "core/read/office/pieces.h"
#include "core/read/office/word/word_notes.h"
#include "core/read/office/word/word_numbering.h"
#include "core/read/office/word/word_paragraph.h"

namespace chunkscope::office {

/// Reads the blocks of a Word document's body, headers and footers, with what is anchored in them.
class WordBody {
public:
    /// Both must outlive it.
    WordBody(Package& package, const Part& document);

    /// Text boxes, footnotes and comments follow the paragraph, list or table that they belong to. Endnotes come last.
    Pieces read(Xml story, const Part& part);

    /// The `w:sectPr` elements that were met, in order.
    const std::vector<Xml>& sections() const { return sections_; }
    /// The first paragraph in the Title style.
    const std::string& title() const { return title_; }

private:
    enum class Story { Outermost, Inner };

    /// Where blocks are gathered: the body, a cell, a text box or a note.
    struct Flow {
        const Part& part;
        /// Takes the notes and comments of the block that is being read. None inside a comment.
        Pieces* notes = nullptr;
        Story story = Story::Inner;
        Pieces pieces;
        /// The drawings of the paragraph that is being read.
        Pieces anchored;
        /// Notes that wait for the end of a list.
        Pieces waiting;
        /// A paragraph whose mark was deleted, and which the next one continues.
        std::optional<WordParagraph> open;
    };

    Pieces blocksOf(Xml parent, const Part& part, Pieces* notes, Story story = Story::Inner);
    void addBlocks(Xml parent, Flow& flow);
    void addParagraph(Xml paragraph, Flow& flow);
    void addTable(Xml table, Flow& flow);
    Piece pieceOf(const WordParagraph& paragraph, const WordFormat& format);
    static void place(Piece piece, Flow& flow);
    std::string anchor(Xml element, Flow& flow);
    std::string addNote(Xml reference, WordNotes& notes, std::string_view format, Pieces& to);

    Package& package_;
    Part stylesPart_;
    Part numberingPart_;
    WordStyles styles_;
    WordNumbering numbering_;
    WordNotes footnotes_;
    WordNotes endnotes_;
    WordNotes comments_;
    Pieces endnoteTexts_;
    std::vector<Xml> sections_;
    std::string title_;
    bool isInNote_ = false;
};

} // namespace chunkscope::office
