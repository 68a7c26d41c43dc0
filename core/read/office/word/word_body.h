#pragma once

#include "core/read/office/table_pieces.h"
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
    /// `progress`, if given, is told the share of the story that has been read.
    Pieces read(Xml story, const Part& part, const std::function<void(double)>& progress = {});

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
        /// A drop cap or a paragraph whose mark was deleted, which the next one continues.
        std::optional<WordParagraph> open;
    };

    Pieces blocksOf(Xml parent, const Part& part, Pieces* notes);
    static Pieces finish(Flow& flow);
    void addBlocks(Xml parent, Flow& flow);
    void addBlock(Xml block, Flow& flow);
    void addParagraph(Xml paragraph, Flow& flow);
    void addTable(Xml table, Flow& flow);
    std::vector<TableCell> cellsOf(Xml row, Flow& flow);
    bool hasBackdrop();
    Piece pieceOf(const WordParagraph& paragraph, const WordFormat& format);
    static void place(Piece piece, Flow& flow);
    std::string anchor(Xml element, Flow& flow);
    std::string addNote(Xml reference, WordNotes& notes, std::string_view format, Pieces& to);

    Package& package_;
    const Part& document_;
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
    bool isInFrameTable_ = false;
    /// Whether a page has a colour or a drawing behind its text. It is looked up when white text is first met.
    std::optional<bool> hasBackdrop_;
};

} // namespace chunkscope::office
