#include "core/read/formats.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/added_readers.h"
#include "core/read/code/json.h"
#include "core/read/code/notebook.h"
#include "core/read/code/source_code.h"
#include "core/read/containers/csv_reader.h"
#include "core/read/foreign_files.h"
#include "core/read/html/epub.h"
#include "core/read/html/html.h"
#include "core/read/mail/mail.h"
#include "core/read/markup/asciidoc.h"
#include "core/read/markup/latex.h"
#include "core/read/markup/markdown.h"
#include "core/read/markup/plain_text.h"
#include "core/read/markup/restructured_text.h"
#include "core/read/office/open_document/odt.h"
#include "core/read/office/sheets/xlsx.h"
#include "core/read/office/slides/pptx.h"
#include "core/read/office/word/docx.h"
#include "core/read/subtitles/subtitles.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Enough for the relays' headers at the top of a mail, or the comments at the top of a page.
constexpr std::size_t sniffedBytes = 16384;

std::vector<Format> ownFormats() {
    return {
        {"text", "Text", {".txt", ".text", ".log"}, nullptr, readPlainText},
        {"rst", "reStructuredText", {".rst"}, nullptr, readRestructuredText},
        {"asciidoc", "AsciiDoc", {".adoc", ".asciidoc"}, nullptr, readAsciiDoc},
        {"markdown", "Markdown", {".md", ".markdown", ".mdown", ".mdx"}, nullptr, readMarkdown},
        {"html", "HTML", {".html", ".htm", ".xhtml", ".shtml"}, nullptr, readHtml, startsAsHtml},
        {"eml", "Mail", {".eml", ".mbox", ".mht", ".mhtml"}, nullptr, readMail, startsAsMail},
        {"epub", "EPUB", {".epub"}, isEpub, readEpub},
        {"latex", "LaTeX", {".tex", ".ltx", ".latex"}, nullptr, readLatex, startsAsLatex},
        sourceCodeFormat(),
        jsonFormat(),
        notebookFormat(),
        subtitlesFormat(),
        office::docxFormat(),
        office::odtFormat(),
        office::pptxFormat(),
        office::xlsxFormat(),
        csvFormat(),
        tsvFormat(),
    };
}

std::vector<Format>& formats() {
    static std::vector<Format> known = ownFormats();
    return known;
}

std::vector<AddedReader>& addedReaders() {
    static std::vector<AddedReader> added;
    return added;
}

/// The added reader that `as` names, or without that option the one for the file's ending. May be null.
const AddedReader* addedReaderFor(const Source& source, const ReadOptions& options) {
    const auto endsIt = [&](const std::string& ending) { return asciiLower(source.name).ends_with(ending); };
    for (const AddedReader& reader : addedReaders())
        if (options.format.empty() ? std::ranges::any_of(reader.endings, endsIt) : options.format == reader.name)
            return &reader;
    return nullptr;
}

const Format& formatNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const Format& format : formats()) {
        if (format.name == name)
            return format;
        names.emplace_back(format.name);
    }
    for (const AddedReader& reader : addedReaders())
        names.push_back(reader.name);
    throw Error(ErrorCode::Option, "There is no format \"" + name + "\".",
                "For --as, choose from " + joined(names, ", ") + ".");
}

std::string endingOf(std::string_view fileName) {
    return asciiLower(std::filesystem::path(fileName).extension().string());
}

const Format* formatByName(std::string_view fileName) {
    if (isSourceCodeName(asciiLower(std::filesystem::path(fileName).filename().string())))
        return &formatNamed("code");
    const std::string ending = endingOf(fileName);
    for (const Format& format : formats())
        if (std::find(format.endings.begin(), format.endings.end(), ending) != format.endings.end())
            return &format;
    return nullptr;
}

/// The text formats that can be told from their first characters. Those are ASCII, so without a byte-order mark and
/// NULs they look the same in every encoding.
const Format* formatByStart(std::string_view bytes) {
    std::string start(bytes.substr(0, sniffedBytes));
    std::erase(start, '\0');
    start.erase(0, start.find_first_not_of("\xEF\xBB\xBF\xFE\xFF"));
    for (const Format& format : formats())
        if (format.startsAs != nullptr && format.startsAs(start))
            return &format;
    return nullptr;
}

struct Choice {
    const Format& format;
    const Format* belied = nullptr; ///< the binary format that the ending names, where the file is something else
};

Choice formatOf(const Source& source, const ReadOptions& options) {
    if (!options.format.empty())
        return {formatNamed(options.format)};
    for (const Format& format : formats())
        if (format.recognizes != nullptr && format.recognizes(source.bytes))
            return {format};

    const Format* named = formatByName(source.name);
    const bool binary = options.encoding.empty() && looksBinary(source.bytes);
    if (named != nullptr && named->recognizes != nullptr) {
        // Servers send error pages under a document's name, and some programs export HTML as ".xls".
        const Format* actual = binary ? nullptr : formatByStart(source.bytes);
        if (actual != nullptr)
            return {*actual, named};
        if (source.bytes.starts_with("{\\rtf"))
            throw Error(*refusalByContent(source.bytes));
        return {*named}; // its reader knows best what is wrong
    }
    if (const auto refusal = named == nullptr ? refusalByEnding(endingOf(source.name)) : std::nullopt)
        throw Error(*refusal);
    if (const auto refusal = refusalByContent(source.bytes))
        throw Error(*refusal);
    if (named != nullptr)
        return {*named};
    if (binary)
        throw unknownBinaryError();
    const Format* sniffed = formatByStart(source.bytes);
    return {sniffed != nullptr ? *sniffed : formatNamed("text")};
}

} // namespace

const std::vector<Format>& allFormats() {
    return formats();
}

void addFormat(const Format& format) {
    std::erase_if(formats(), [&](const Format& known) { return known.name == format.name; });
    formats().push_back(format);
}

bool registerReader(AddedReader reader) {
    if (std::ranges::count(addedReaders(), reader.name, &AddedReader::name) > 0)
        return false;
    addedReaders().push_back(std::move(reader));
    return true;
}

bool hasKnownEnding(std::string_view fileName) {
    return formatByName(fileName) != nullptr;
}

Document readDocument(const Source& source, const ReadOptions& options, const Work& work) {
    try {
        if (const AddedReader* added = addedReaderFor(source, options)) {
            Document document = added->read(source, options, work);
            document.format = added->name;
            return document;
        }
        const auto [format, belied] = formatOf(source, options);
        Document document = format.read(source, options, work);
        document.format = format.name;
        if (belied != nullptr)
            document.warnings.push_back("The file's ending says " + std::string(belied->label) + ", but it holds " +
                                        std::string(format.label) + ", and was read as that.");
        return document;
    } catch (const Error& error) {
        throw error.in(source.path.empty() ? source.name : source.path.string());
    }
}

} // namespace chunkscope
