#include "core/read/pdf/paged_reader.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/extraction_cache.h"
#include "core/read/pdf/compose.h"
#include "core/read/pdf/layout/upright_sheets.h"
#include "core/read/pdf/marks/mark_device.h"
#include "core/read/pdf/ocr/scans.h"
#include "core/read/pdf/page_troubles.h"
#include "core/read/pdf/unread_pictures.h"
#include "core/text/garble/garble.h"

#include <map>
#include <span>

namespace chunkscope::pdf {

namespace {

/// A document of this many pages takes long enough to be cached, as does any that needs OCR.
constexpr std::size_t longDocument = 40;

/// A page with fewer glyphs has next to no text: a number or a stamp. One that a picture fills may have a little more.
constexpr std::size_t nextToNoText = 20;
constexpr std::size_t nextToNoTextOnAScan = 120;
/// Shares of the page: a picture that could hold text, and one that is the page.
constexpr float notablePicture = 0.02F;
constexpr float fillingPicture = 0.7F;
/// The curves of a line of text that was turned into outlines.
constexpr std::size_t outlinedText = 300;
/// The share of unknown characters that is worth a warning. Most papers have a few, in their formulas.
constexpr float notablyUnmapped = 0.1F;

std::string textOf(std::span<const Sheet> sheets) {
    std::string text;
    for (const Sheet& sheet : sheets)
        for (const Line& line : sheet.lines)
            text.append(line.text()).append("\n");
    return text;
}

/// OCR that finds far less text, or is unsure and garbled too, was given a script or a picture that it cannot read.
bool readsBetter(const Scan& scan, const std::vector<Sheet>& layer) {
    const std::string old = textOf(layer);
    const std::string found = textOf({&scan.sheet, 1});
    const Garble garble = judgeGarble(found);
    return 3 * countCodePoints(found) > countCodePoints(old) && garble.share < judgeGarble(old).share &&
           !(scan.doubtful && garble);
}

/// Where one font of a page is broken, the lines in its other fonts are still exact.
void dropUnknownLines(std::vector<Sheet>& layer) {
    for (Sheet& sheet : layer)
        std::erase_if(sheet.lines, [](const Line& line) { return line.text().find("\uFFFD") != std::string::npos; });
}

class Extraction {
public:
    Extraction(PagedFile& file, const ReadOptions& options, const Work& work)
        : file_(file), options_(options), work_(work), fonts_(file.context().get()), sheets_(file.pageCount()) {}

    Document read() {
        for (std::uint32_t page = 0; page < file_.pageCount(); ++page) {
            work_.report("Reading pages", page / static_cast<double>(file_.pageCount()));
            readTextLayer(page);
        }
        const OcrSetup setup = recognize(scans_, file_, options_.ocrLanguage, work_);
        troubles_.tesseractMissing = !setup.installed;
        troubles_.missingLanguages = setup.missingLanguages;
        for (Scan& scan : scans_)
            adopt(scan);
        complete_ = setup.ready && setup.missingLanguages.empty();

        std::vector<Sheet> sheets;
        for (std::uint32_t page = 0; page < sheets_.size(); ++page) {
            if (sheets_[page].empty() && !troubles_.damaged.contains(page) &&
                !troubles_.scannedWithOcrOff.contains(page))
                troubles_.withoutText.insert(page);
            std::move(sheets_[page].begin(), sheets_[page].end(), std::back_inserter(sheets));
            if (const auto comments = comments_.find(page); comments != comments_.end())
                sheets.push_back(std::move(comments->second));
        }
        troubles_.repaired = file_.repaired();
        if (sheets.empty() && (!troubles_.damaged.empty() ||
                               (troubles_.repaired && scans_.empty() && troubles_.scannedWithOcrOff.empty())))
            throw Error(ErrorCode::Damaged, "The file is damaged: none of its pages could be read.",
                        "Get a fresh copy, or save it again from the program that made it.");
        Document document = compose(std::move(sheets), {file_.pageCount(), file_.title(), file_.outline()}, work_);
        document.warnings = troubles_.warnings();
        document.unreadPictures = picturesWithText(textless_, file_, work_.stop);
        return document;
    }

    /// A result that lacks a language pack would outlive its installation.
    bool worthKeeping() const { return complete_ && (!scans_.empty() || file_.pageCount() >= longDocument); }

private:
    void readTextLayer(std::uint32_t page) {
        PageMarks marks = marksOf(file_, fonts_, page, work_.stop);
        const std::size_t glyphs = marks.glyphs.size();
        const auto unknown = static_cast<std::size_t>(std::count_if(
            marks.glyphs.begin(), marks.glyphs.end(), [](const Glyph& glyph) { return glyph.point == U'\uFFFD'; }));
        const float pictured = marks.pictureArea / (marks.width * marks.height);
        const bool filled = pictured > fillingPicture;
        const bool scanned = (filled && glyphs < nextToNoTextOnAScan) ||
                             (glyphs < nextToNoText && (pictured > notablePicture || marks.curves > outlinedText));
        const bool illegible = 2 * unknown > glyphs;

        if (!marks.whole)
            troubles_.damaged.insert(page);
        if (static_cast<float>(unknown) > notablyUnmapped * static_cast<float>(glyphs))
            troubles_.unmapped.insert(page);
        if (options_.ocr == Ocr::Off && scanned)
            troubles_.scannedWithOcrOff.insert(page);
        if (scanned)
            textless_.push_back({{.page = page}, true});
        else
            for (const TextlessArea& picture : textlessPictures(marks, page))
                textless_.push_back(picture);
        if (!marks.comments.empty())
            comments_[page] = {
                .page = page, .bounds = {0, 0, marks.width, marks.height}, .comments = commentLines(marks, page)};
        const int pictureSide = filled ? marks.pictureSide : 0;
        sheets_[page] = uprightSheets(std::move(marks), page);

        const bool isAuto = options_.ocr == Ocr::Auto;
        if (isAuto && !illegible && judgeGarble(textOf(sheets_[page])))
            garbled_.insert(page);
        if (options_.ocr == Ocr::Always || (isAuto && (scanned || illegible)) || garbled_.contains(page))
            scans_.push_back({page, pictureSide});
    }

    /// What little a scan has in its text layer is exact and stays, unless OCR was asked to replace it. Of a garbled
    /// text layer and its second reading, the better one is kept.
    void adopt(Scan& scan) {
        std::vector<Sheet>& layer = sheets_[scan.page];
        if (scan.damaged)
            troubles_.damaged.insert(scan.page);
        const bool isSecondReading = garbled_.contains(scan.page);
        if (scan.sheet.lines.empty() || (isSecondReading && !readsBetter(scan, layer)))
            return;
        std::erase_if(textless_, [&](const TextlessArea& area) { return area.place.page == scan.page; });
        const bool hasBrokenFont = troubles_.unmapped.erase(scan.page) > 0;
        if (hasBrokenFont && isSecondReading)
            dropUnknownLines(layer);
        else if (hasBrokenFont || isSecondReading || options_.ocr == Ocr::Always)
            layer.clear();
        Row exact;
        for (const Sheet& sheet : layer)
            for (const Line& line : sheet.lines)
                exact.push_back(&line);
        for (Line& line : scan.sheet.lines) {
            std::erase_if(line.words, [&](const Word& word) {
                return std::any_of(exact.begin(), exact.end(), [&](const Line* known) {
                    Box box = known->words.front().shown;
                    box.add(known->words.back().shown);
                    return box.holdsMiddleOf(word.shown);
                });
            });
            if (!line.words.empty())
                line.measure();
        }
        std::erase_if(scan.sheet.lines, [](const Line& line) { return line.words.empty(); });
        if (scan.sheet.lines.empty())
            return;
        if (scan.doubtful)
            troubles_.doubtful.insert(scan.page);
        const bool layerFirst =
            !exact.empty() && exact.front()->words.front().shown.top < scan.sheet.lines.front().words.front().shown.top;
        layer.insert(layerFirst ? layer.end() : layer.begin(), std::move(scan.sheet));
    }

    PagedFile& file_;
    const ReadOptions& options_;
    const Work& work_;
    KnownFonts fonts_;
    std::vector<std::vector<Sheet>> sheets_;  ///< for each page
    std::map<std::uint32_t, Sheet> comments_; ///< by page, each on a sheet that has nothing else
    std::vector<Scan> scans_;
    std::set<std::uint32_t> garbled_; ///< the pages that OCR reads a second time
    std::vector<TextlessArea> textless_;
    PageTroubles troubles_;
    bool complete_ = true;
};

std::string settingsOf(FileKind kind, const ReadOptions& options) {
    return joined({FZ_VERSION, std::to_string(static_cast<int>(kind)), std::to_string(static_cast<int>(options.ocr)),
                   options.ocrLanguage, std::to_string(options.maxPixels), std::to_string(options.maxPages),
                   std::to_string(options.maxUnpackedMib)},
                  " ");
}

} // namespace

Document readPaged(std::string_view bytes, FileKind kind, const ReadOptions& options, const Work& work) {
    const std::string key = options.cache ? extractionKey(bytes, settingsOf(kind, options)) : "";
    if (options.cache)
        if (std::optional<Document> cached = loadExtraction(key))
            return std::move(*cached);
    PagedFile file(bytes, kind, options);
    Extraction extraction(file, options, work);
    Document document = extraction.read();
    if (options.cache && !file.locked() && extraction.worthKeeping())
        storeExtraction(key, document);
    return document;
}

} // namespace chunkscope::pdf
