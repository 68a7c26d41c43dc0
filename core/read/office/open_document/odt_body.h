#pragma once

#include "core/read/office/open_document/odt_numbering.h"
#include "core/read/office/open_document/odt_paragraph.h"
#include "core/read/office/table_pieces.h"

#include <deque>

namespace chunkscope::office {

/// Reads the blocks of an OpenDocument text's body, header or footer, with what is anchored in them.
class OdtBody {
public:
    /// Gives the text of a `draw:object` that is a formula, and nothing for any other.
    using FormulaReader = std::function<std::string(Xml object)>;

    /// All must outlive it.
    OdtBody(OdtStyles& styles, FormulaReader formulaOf, Omissions& omissions, const Work& work)
        : styles_(styles), formulaOf_(std::move(formulaOf)), omissions_(omissions), work_(work) {}

    /// Frames, footnotes and comments follow the paragraph, list or table that they belong to. Endnotes come last.
    /// `progress`, if given, is told the share that has been read.
    Pieces read(Xml story, const std::function<void(double)>& progress = {});

    /// The first paragraph in the Title style.
    const std::string& title() const { return title_; }

private:
    struct List {
        Xml style;
        OdtNumbering* numbering = nullptr;
        std::size_t depth = 0;
    };

    struct Label {
        std::string text;
        std::size_t depth = 0;
    };

    /// Of a cell, a frame or a note.
    Pieces blocksOf(Xml parent);
    void addBlock(Xml block, Pieces& pieces);
    void addParagraph(Xml element, const std::optional<Label>& label, Pieces& pieces);
    void addList(Xml element, const List* outer, Pieces& pieces);
    void addTable(Xml table, Pieces& pieces);
    void addRows(Xml parent, bool isHeader, TablePieces& table);
    std::string anchor(Xml element, Pieces& anchored);
    std::string addDrawing(Xml shape, Pieces& anchored);
    void addControls(Xml parent);

    OdtStyles& styles_;
    FormulaReader formulaOf_;
    Omissions& omissions_;
    const Work& work_;
    OdtNumbering chapters_;
    std::deque<OdtNumbering> lists_;
    /// For lists that go on from an earlier one.
    std::map<std::string_view, OdtNumbering*> listOfId_;
    std::map<std::string_view, OdtNumbering*> lastListOfStyle_;
    /// The controls of forms, by their ids.
    std::map<std::string_view, Xml> controls_;
    Pieces notes_;
    Pieces endnotes_;
    std::string title_;
    /// How many cells, frames and notes are open.
    std::size_t innerDepth_ = 0;
};

} // namespace chunkscope::office
