#include "core/read/office/sheets/xlsx.h"

#include "core/base/utf8.h"
#include "core/read/containers/refusals.h"
#include "core/read/containers/sheet_layout.h"
#include "core/read/office/drawings/drawing.h"
#include "core/read/office/sheets/sheet_cells.h"

#include <set>

namespace chunkscope::office {

namespace {

using People = std::map<std::string, std::string, std::less<>>;

Pieces commentsOf(const Part& sheet, const People& people, Package& package) {
    Pieces pieces;
    std::set<std::string_view> threaded;
    const Part threads = package.load(sheet.target("threadedComment"));
    for (const Xml comment : threads.root()) {
        const auto person = people.find(comment.attribute("personId"));
        pieces.push_back(commentPiece(person == people.end() ? std::string_view() : person->second,
                                      comment["text"].text(), comment.text("ref")));
        threaded.insert(comment.attribute("ref"));
    }
    // Each thread is also stored as a note, for older programs. A note names its author in its own text.
    const Part notes = package.load(sheet.target("comments"));
    for (const Xml note : notes.root()["commentList"])
        if (!threaded.contains(note.attribute("ref")))
            pieces.push_back(commentPiece("", collapsed(sheetString(note["text"])), note.text("ref")));
    return pieces;
}

/// A printed header or footer without its codes for fonts, places and page numbers (ECMA-376 part 1, 18.3.1.38).
std::string marginText(std::string_view code) {
    std::string text;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] != '&' || at + 1 == code.size()) {
            text += code[at];
            continue;
        }
        const char letter = code[++at];
        if (letter == '"')
            at = std::min(code.find('"', at + 1), code.size());
        else if (letter == 'K')
            at += 6;
        else if (letter >= '0' && letter <= '9')
            at = std::min(code.find_first_not_of("0123456789", at), code.size()) - 1;
        else if (letter == 'L' || letter == 'C' || letter == 'R')
            text += ' ';
        else if (letter < 'A' || letter > 'Z')
            text += letter;
    }
    return collapsed(validUtf8(text));
}

} // namespace

Document readXlsx(const Source& source, const ReadOptions& options, const Work& work) {
    Package package(source.bytes, PackageKind::Excel, options, work);
    const Part workbook = package.mainPart();
    if (!workbook.root().is("workbook"))
        throw damaged("Its main part is not a workbook.");
    std::vector<Xml> entries;
    for (const Xml entry : workbook.root()["sheets"]) {
        if (entry.attribute("state") == "hidden" || entry.attribute("state") == "veryHidden")
            package.omit(Omission::HiddenSheet);
        else
            entries.push_back(entry);
    }
    People people;
    const Part persons = package.load(workbook.target("person"));
    for (const Xml person : persons.root())
        people.emplace(person.attribute("id"), person.text("displayName"));

    SheetCells cells(package, workbook);
    DocumentBuilder builder;
    std::set<std::string> margins;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        work.report("Reading sheets", static_cast<double>(index) / static_cast<double>(entries.size()));
        const Part sheet = package.loadById(workbook, entries[index].reference());
        Grid grid = cells.read(sheet.root());
        const Part drawing = package.load(sheet.target("drawing"));
        Pieces rest = readDrawing(drawing.root(), drawing, package);
        append(rest, commentsOf(sheet, people, package));
        for (const Xml object : sheet.root()["oleObjects"])
            if (object.is("oleObject"))
                package.omit(Omission::Object);
        if (grid.sorted().empty() && flattened(rest).empty())
            continue;

        builder.heading(1, entries[index].text("name"));
        addSheet(builder, grid.sorted(), work);
        write(builder, rest, work);
        for (const Xml margin : sheet.root()["headerFooter"])
            if (const std::string text = marginText(margin.text()); margins.insert(text).second)
                builder.furniture(text);
    }
    Document document = package.finish(builder);
    document.title = package.declaredTitle(); // the first sheet's name is not the workbook's
    return document;
}

} // namespace chunkscope::office
