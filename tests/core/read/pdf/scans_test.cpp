#include "core/read/extraction_cache.h"
#include "core/read/formats.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/support/checks.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"

#include <atomic>

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

namespace {

const QString notice = "Helmets are lent free of charge to every member who takes a ladder or a chain saw home.";

PageImage scannedNotice(int quarters = 0) {
    return scanOf(PdfPage()
                      .text(72, 120, "Helmets are lent free of charge to every member", 14)
                      .text(72, 138, "who takes a ladder or a chain saw home.", 14),
                  quarters);
}

const PdfPage typed = PdfPage().text(72, 200, "Saws are lent for one week.");

/// A reading, with what it reported.
struct Reading {
    Reading(const Source& source, const ReadOptions& options) {
        const auto note = [this](std::string_view activity, double) {
            (activity == "Recognising text" ? recognized : extracted) = true;
        };
        document = readDocument(source, options, {{}, note});
    }

    QString text() const { return q(document.text).trimmed(); }

    Document document;
    std::atomic<bool> extracted = false;
    std::atomic<bool> recognized = false;
};

Source longPdf() {
    return {"long.pdf", pdfOf(std::vector<PdfPage>(50, typed))};
}

} // namespace

class ScansTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        addPdfFormats();
        qputenv("XDG_CACHE_HOME", home_.path().c_str());
    }

    void init() { clearExtractionCache(); }

    void onlyPagesWithoutATextLayerAreRecognised() {
        QVERIFY(!Reading({"a.pdf", pdfOf({typed})}, {}).recognized);
        const Reading reading({"a.pdf", pdfOf({typed, {.picture = scannedNotice()}})}, {});
        QCOMPARE(reading.text(), "Saws are lent for one week.\n\n" + notice);
        QCOMPARE(q(reading.document.warnings), QStringList());
        QCOMPARE(reading.document.pageStarts[1], reading.document.text.find("Helmets"));
        QCOMPARE(reading.document.recognizedPages, std::vector<std::uint32_t>{1});
        QVERIFY(reading.document.unreadPictures.empty());
    }

    void aGarbledTextLayerGivesWayToABetterReading() {
        PdfPage page{.picture = scannedNotice()};
        page.raw("3 Tr").lines(72, 120, std::vector<std::string>(3, "He1m&ts a*e l^nt fr;e 0f ch&rge t0 ev*ry m^mb;r"));
        const Source source{"a.pdf", pdfOf({page})};
        QCOMPARE(Reading(source, {}).text(), notice);
        QVERIFY(Reading(source, {.ocr = Ocr::Off}).text().startsWith("He1m&ts"));
    }

    void aGarbledTextLayerStaysIfOcrFindsLess() {
        PdfPage page{.picture = scanOf(PdfPage().text(72, 120, "Helmets", 14))};
        page.raw("3 Tr").lines(72, 120, std::vector<std::string>(4, "He1m&ts a*e l^nt fr;e 0f ch&rge t0 ev*ry m^mb;r"));
        const Reading reading({"a.pdf", pdfOf({page})}, {});
        QVERIFY(reading.recognized);
        QVERIFY(reading.text().startsWith("He1m&ts"));
    }

    void picturesOfTextThatWasNotReadAreListed() {
        const std::vector<std::string> print(20, "Helmets are lent free of charge to every member who takes a ladder");
        const PageImage text = scanOf(PdfPage().lines(72, 120, print));
        const PageImage photo = scanOf(PdfPage().raw("0.5 g 100 200 300 300 re f 0 g 150 250 m 300 600 l 500 300 l f"));
        const auto figure = [&](const PageImage& picture) {
            PdfPage page{.picture = picture, .pictureMatrix = "459 0 0 594 72 0"};
            return page.lines(72, 100, {print.begin(), print.begin() + 4});
        };
        const std::string file = pdfOf({{.picture = text}, {.picture = photo}, figure(text), figure(photo), typed});
        const std::vector<UnreadPicture> unread = Reading({"a.pdf", file}, {.ocr = Ocr::Off}).document.unreadPictures;
        QCOMPARE(unread.size(), 2U);
        QCOMPARE(unread[0].page, 0U);
        QCOMPARE(unread[1].page, 2U);
        QCOMPARE(unread[1].top, 0.25F);
    }

    void aTurnedScanIsReadUprightAndKeepsItsBoxes() {
        for (int quarters = 1; quarters < 4; ++quarters) {
            const Reading reading({"SCAN.PNG", pngOf(scannedNotice(quarters))}, {});
            QCOMPARE(reading.text(), notice);
            QPointF middle(98 / 612.0, 115 / 792.0);
            for (int i = 0; i < quarters; ++i)
                middle = {1 - middle.y(), middle.x()};
            const WordBox& box = reading.document.boxes.front();
            QVERIFY(QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom)).contains(middle));
        }
    }

    void aSkewedScanOfATableKeepsEveryCellAndItsBoxes() {
        PdfPage page{.content = "0.9986 0.0523 -0.0523 0.9986 30 -20 cm 0.7 g 72 672 360 20 re f 0 g\n"};
        page.table(72, 100, {{"Class", "Days", "Shelf"}, {"Hand", "7", "North"}, {"Power", "4", "South"}}, true);
        const Reading reading({"a.png", pngOf(scanOf(page))}, {});
        QCOMPARE(reading.text(),
                 "| Class | Days | Shelf |\n| --- | --- | --- |\n| Hand | 7 | North |\n| Power | 4 | South |");
        const WordBox& box = reading.document.boxes.back();
        QVERIFY(QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom)).contains(327 / 612.0, 154 / 792.0));
    }

    void eachPictureOfATiffIsAPage() {
        const Reading reading({"fax.tif", tiffOf({scanOf({}), scannedNotice()})}, {});
        QCOMPARE(reading.text(), notice);
        QCOMPARE(reading.document.boxes.front().page, 1U);
        QCOMPARE(q(reading.document.warnings), {"No text was found on page 1."});
    }

    void aScanThatIsNotReadIsNamed() {
        const Source source{"a.pdf", pdfOf({typed, {.picture = scannedNotice()}})};
        const Reading off(source, {.ocr = Ocr::Off});
        QVERIFY(!off.recognized);
        QVERIFY(q(off.document.warnings).join(' ').contains("page 2, and OCR is off"));
        const QString warnings = q(Reading(source, {.ocrLanguage = "xyz"}).document.warnings).join(' ');
        QVERIFY(warnings.contains("\"xyz\" is missing") && warnings.contains("page 2"));
        QCOMPARE(extractionCacheSize(), 0U);
    }

    void anImageCutShortSaysSo() {
        for (const Source& whole : {Source{"a.png", pngOf(scanOf(typed))}, Source{"a.tif", tiffOf({scanOf(typed)})}}) {
            Document part;
            const auto error =
                errorOf([&] { part = readDocument({whole.name, whole.bytes.substr(0, whole.bytes.size() / 2)}, {}); });
            QVERIFY(q(error ? error->cause() : part.warnings.at(0)).contains("damaged"));
        }
    }

    void recognitionCanBeCancelled() {
        std::stop_source stop;
        const auto cancel = [&](std::string_view activity, double done) {
            if (activity == "Recognising text" && done > 0)
                stop.request_stop();
        };
        const Source source{"a.pdf", pdfOf(std::vector<PdfPage>(4, {.picture = scannedNotice()}))};
        QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument(source, {}, {stop.get_token(), cancel}));
        QCOMPARE(extractionCacheSize(), 0U);
    }

    void aSlowReadingIsKeptByContentAndOptions() {
        for (Source source : {longPdf(), Source{"a.png", pngOf(scannedNotice())}}) {
            const Reading first(source, {});
            source.name.insert(0, "renamed ");
            const Reading second(source, {});
            QVERIFY(first.extracted && !second.extracted);
            QCOMPARE(second.text(), first.text());
            QVERIFY(second.document.blocks == first.document.blocks);
            QCOMPARE(second.document.pageStarts, first.document.pageStarts);
            QCOMPARE(second.document.boxes.back().right, first.document.boxes.back().right);
            QVERIFY(Reading(source, {.ocr = Ocr::Off}).extracted);
        }
        QVERIFY(Reading(longPdf(), {.cache = false}).extracted);
    }

    void theCacheIsPrivateAndCanBeClearedOrOff() {
        QVERIFY(Reading(longPdf(), {.cache = false}).extracted);
        QCOMPARE(extractionCacheSize(), 0U);
        QVERIFY(Reading(longPdf(), {}).extracted);
        QVERIFY(extractionCacheSize() > 0);
        QVERIFY(fs::status(extractionCacheFolder()).permissions() == fs::perms::owner_all);
        clearExtractionCache();
        QVERIFY(fs::is_empty(extractionCacheFolder()));
    }

    void aFileWithAPasswordIsNeverKept() {
        QVERIFY(Reading({"a.pdf", encryptedPdf(longPdf().bytes, "sesame")}, {.password = "sesame"}).extracted);
        QCOMPARE(extractionCacheSize(), 0U);
    }

    void aDamagedEntryIsReadAgain() {
        const QString text = Reading(longPdf(), {}).text();
        const fs::path entry = *fs::directory_iterator(extractionCacheFolder());
        std::string bytes = readFile(entry);
        bytes[20] ^= 1;
        for (const std::string& spoilt : {bytes, bytes.substr(0, 100), std::string()}) {
            writeFile(entry, spoilt);
            const Reading again(longPdf(), {});
            QVERIFY(again.extracted);
            QCOMPARE(again.text(), text);
        }
    }

    void theEntryUsedLongestAgoGivesWay() {
        const Document document{.text = std::string(1000, 'a')};
        storeExtraction("first", document, 2500);
        storeExtraction("second", document, 2500);
        QVERIFY(loadExtraction("first"));
        storeExtraction("third", document, 2500);
        QVERIFY(loadExtraction("first") && !loadExtraction("second") && loadExtraction("third"));
    }

private:
    Scratch home_;
};

QTEST_GUILESS_MAIN(ScansTest)
#include "test.moc"
