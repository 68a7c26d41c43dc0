#include "core/read/office/sheets/xlsx.h"

#include "core/base/utf8.h"
#include "core/read/containers/sheet_layout.h"
#include "core/read/office/drawings/drawing.h"
#include "core/read/office/sheets/sheet_cells.h"
#include "core/read/office/sheets/sheet_strings.h"

#include <set>

namespace chunkscope::office {

namespace {

/// The share of the progress that the shared strings take, and the share of a sheet's that its cells take.
constexpr double sharedStringsShare = 0.1;
constexpr double cellsShare = 0.85;

/// For a step that takes the progress from one share to another.
Work stepOf(const Work& work, double from, double to) {
    return {work.stop, [&work, from, to](std::string_view /*activity*/, double done) {
                work.report("Reading sheets", from + done * (to - from));
            }};
}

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
            pieces.push_back(commentPiece("", collapsed(SheetString(note["text"]).text), note.text("ref")));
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

bool isExcel(std::string_view bytes) {
    const PackageKind kind = Package::kindOf(bytes);
    return kind == PackageKind::Excel || kind == PackageKind::BinaryExcel;
}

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

    SheetCells cells(package, workbook, stepOf(work, 0, sharedStringsShare));
    DocumentBuilder builder;
    std::set<std::string> margins;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const double share = (1 - sharedStringsShare) / static_cast<double>(entries.size());
        const double start = sharedStringsShare + static_cast<double>(index) * share;
        const std::string partName = workbook.targetWithId(entries[index].reference());
        if (partName.empty())
            package.omit(Omission::MissingPart);
        const auto [sheet, drawing, grid] = cells.read(partName, stepOf(work, start, start + cellsShare * share));
        Pieces rest = readDrawing(drawing.root(), drawing, package);
        append(rest, commentsOf(sheet, people, package));
        for (const Xml object : sheet.root()["oleObjects"])
            if (object.is("oleObject"))
                package.omit(Omission::Object);
        if (grid.cells.empty() && flattened(rest).empty())
            continue;

        builder.heading(1, entries[index].text("name"));
        addSheet(builder, grid.cells, grid.shape, stepOf(work, start + cellsShare * share, start + share));
        write(builder, rest, work);
        for (const Xml margin : sheet.root()["headerFooter"])
            if (const std::string text = marginText(margin.text()); margins.insert(text).second)
                builder.furniture(text);
    }
    Document document = package.finish(builder);
    document.title = package.declaredTitle(); // the first sheet's name is not the workbook's
    return document;
}

} // namespace

Format xlsxFormat() {
    return {"xlsx", "Excel", {".xlsx", ".xlsm", ".xltx", ".xltm"}, isExcel, readXlsx};
}

} // namespace chunkscope::office
