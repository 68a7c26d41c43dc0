#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/core/read/pdf/readings.h"
#include "tests/support/checks.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"

#include <random>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

const std::vector<Lines> fees{
    {"Class", "Days", "Fee"}, {"Hand", "10", "0.50"}, {"Power", "7", "2.00"}, {"Heavy", "3", "6.00"}};
const QString feesText = "| Class | Days | Fee |\n| --- | --- | --- |\n| Hand | 10 | 0.50 |\n| Power | 7 | 2.00 |\n"
                         "| Heavy | 3 | 6.00 |";

const WordBox& boxOf(const Document& document, std::string_view word) {
    for (const WordBox& box : document.boxes)
        if (box.span.of(document.text) == word)
            return box;
    throw std::runtime_error("No box holds " + std::string(word));
}

} // namespace

class PdfTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { addPdfFormats(); }

    void everyWordComesOutOnceWhereverItIsDrawn() {
        std::mt19937 random(4);
        for (int round = 0; round < 60; ++round) {
            std::vector<PdfPage> pages(1 + random() % 3);
            QStringList drawn;
            for (PdfPage& page : pages) {
                for (std::size_t y = 100; y < 700; y += 12 + random() % 3 * 8)
                    for (std::size_t x = 72 + random() % 2 * 14; x < 520; x += 35 + random() % 8 / 7 * 40) {
                        if (random() % 12 == 0)
                            break;
                        drawn << "w" + QString::number(1000 + drawn.size());
                        page.text(x, y, drawn.back().toStdString(), 10, static_cast<Face>(random() % 30 / 14));
                    }
                for (std::size_t rule = random() % 12; rule-- > 0;) {
                    const float at = 80 + random() % 440;
                    rule % 2 == 0 ? page.rule(60, at, 560, at) : page.rule(at, 80, at, 520);
                }
            }
            const Document document = read(pdfOf(pages));
            QCOMPARE(brokenPromise(document), "");
            QStringList found;
            for (const WordBox& box : document.boxes)
                found << q(box.span.of(document.text));
            found.sort();
            QCOMPARE(found, drawn);
        }
    }

    void linesJoinIntoParagraphs() {
        QCOMPARE(textOf({PdfPage().lines(72, 200, prose).lines(72, 250, prose)}), proseText + "\n\n" + proseText);
    }

    void aHyphenAtTheEndOfALineIsLeftForCleaning() {
        QCOMPARE(textOf({PdfPage().lines(72, 200, {"Each member leaves the desk a de-", "posit for any power tool."})}),
                 "Each member leaves the desk a de-\nposit for any power tool.");
    }

    void columnsAreReadInTurnThoughDrawnRowByRow() {
        const Lines right{"Batteries are lent charged and should come back",
                          "charged in the same case as the tool that they were",
                          "lent with by the volunteer who was at the desk."};
        PdfPage page;
        for (std::size_t i = 0; i < prose.size(); ++i)
            page.text(320, 200 + 12 * i, right[i]).text(60, 200 + 12 * i, prose[i]);
        QCOMPARE(textOf({page}), proseText + "\n\n" + q(right).join(' '));
    }

    void aParagraphGoesOnAcrossColumnsAndPages() {
        const Lines open{prose[0], prose[1], "the tool is lent and for as many days again when"};
        const Lines more{"nobody else has asked for it by the evening of the",
                         "day before it is due at the desk in the front of the",
                         "hall where a volunteer will look it over and then put"};
        const Document document = read(pdfOf({PdfPage().lines(60, 650, open).lines(320, 650, more).text(300, 760, "1"),
                                              PdfPage().text(60, 120, "it back on its shelf.").text(300, 760, "2")}));
        QCOMPARE(blocksOf(document, BlockKind::Paragraph),
                 {q(open).join(' ') + ' ' + q(more).join(' ') + " it back on its shelf."});
        QCOMPARE(document.pageStarts[1], document.text.find("it back"));
        QCOMPARE(boxOf(document, "shelf.").page, 1U);
    }

    void turnedPagesReadTheSameAndKeepTheirBoxes() {
        for (int quarters = 0; quarters < 4; ++quarters) {
            PdfPage page{.entries = "/Rotate " + std::to_string(90 * quarters)};
            const Document document = read(pdfOf({page.lines(72, 120, prose).table(72, 200, fees, true)}));
            QCOMPARE(q(document.text).trimmed(), proseText + "\n\n" + feesText);
            const WordBox& box = boxOf(document, "Members");
            QCOMPARE(box.left > 0.5, quarters == 1 || quarters == 2);
            QCOMPARE(box.top > 0.5, quarters >= 2);
        }
    }

    void headingsComeFromSizeAndWeight() {
        PdfPage page;
        page.text(72, 110, "Lending Rules", 22).text(72, 150, "Power tools", 14).lines(72, 175, prose);
        page.text(72, 230, "Deposits", 10, Face::Bold).lines(72, 250, prose);
        page.text(72, 320, "Hand tools", 14).lines(72, 345, prose);
        const Document document = read(pdfOf({page}, {}, "Microsoft Word - rules.doc"));
        QCOMPARE(blocksOf(document, BlockKind::Heading),
                 QStringList({"# Lending Rules", "## Power tools", "### Deposits", "## Hand tools"}));
        QCOMPARE(q(document.title), "Lending Rules");
    }

    void headingsComeFromTheOutline() {
        const PdfPage page = PdfPage().text(72, 188, "Late fees").lines(72, 200, prose);
        const Document document = read(pdfOf({page}, {{"Late fees", 0}}, "Handbook"));
        QCOMPARE(q(document.text).trimmed(), "# Late fees\n\n" + proseText);
        QCOMPARE(q(document.title), "Handbook");
    }

    void listsAndCodeKeepTheirShape() {
        PdfPage page;
        page.lines(72, 120, prose).lines(72, 180, {"1. Sign the card", "2. Take the tool"});
        page.lines(96, 204, {"\x95 with its case"}).lines(72, 240, {"if late:", "    pay(2)"}, Face::Typewriter);
        QCOMPARE(textOf({page}), proseText + "\n\n1. Sign the card\n2. Take the tool\n    - with its case\n\n"
                                             "```\nif late:\n    pay(2)\n```");
    }

    void rightToLeftTextIsInLogicalOrder() {
        QCOMPARE(textOf({PdfPage().text(300, 200, "gfe 125 dcba", 12, Face::Hebrew)}), "אבגד 125 הוז");
    }

    void textPrintedTwiceForWeightComesOnce() {
        QCOMPARE(textOf({PdfPage().lines(72, 200, prose).lines(72.3F, 200, prose)}), proseText);
    }

    void aBreakAfterADashOrInsideAnAddressIsNoSpace() {
        const Lines lines{"The rules for all members are in the form 2018\x96",
                          "23 and they can be read at https://tools.example/",
                          "rules/2018 by anyone who would like to."};
        QCOMPARE(textOf({PdfPage().lines(72, 200, lines)}),
                 "The rules for all members are in the form 2018–23 and they "
                 "can be read at https://tools.example/rules/2018 by anyone who would like to.");
    }

    void aDrawnUnderscoreJoinsItsWords() {
        QCOMPARE(textOf({PdfPage().text(72, 200, "size").rule(90.5F, 200, 94, 200).text(94.5F, 200, "t length")}),
                 "size_t length");
    }

    void aLigatureThatIsMappedWronglyIsKnownByItsName() {
        QCOMPARE(textOf({PdfPage().text(72, 200, "A\x01Z", 10, Face::Hebrew)}), "AﬁZ");
    }

    void aJournalsHeaderIsFurnitureThoughLargerThanTheBody() {
        std::vector<PdfPage> pages(4, PdfPage().lines(72, 200, prose));
        for (std::size_t i = 0; i < pages.size(); ++i)
            pages[i].text(72, 40, "Proceedings of the Tool Library " + std::to_string(470 + i), 12);
        QCOMPARE(blocksOf(read(pdfOf(pages)), BlockKind::Furniture).size(), 4);
    }

    void tablesBecomePipeTablesRuledOrNot() {
        for (const bool ruled : {true, false})
            QCOMPARE(textOf({PdfPage().lines(72, 120, prose).table(72, 200, fees, ruled).lines(72, 340, prose)}),
                     proseText + "\n\n" + feesText + "\n\n" + proseText);
    }

    void aContinuedTableIsStitchedWithoutItsRepeatedHeader() {
        const std::vector<Lines> rest{fees[0], {"Garden", "5", "1.00"}, {"Ladder", "2", "3.00"}};
        for (const bool ruled : {true, false}) {
            const Document document =
                read(pdfOf({PdfPage().table(72, 620, fees, ruled), PdfPage().table(72, 72, rest, ruled)}));
            QCOMPARE(q(document.text).trimmed(), feesText + "\n| Garden | 5 | 1.00 |\n| Ladder | 2 | 3.00 |");
            QCOMPARE(document.pageStarts[1], document.text.find("| Garden"));
        }
    }

    void runningLinesAreFurnitureAndARepeatedWarningIsNot() {
        std::vector<PdfPage> pages(6);
        QStringList furniture;
        for (std::size_t i = 0; i < pages.size(); ++i) {
            const std::string header = i % 2 == 0 ? "The Tool Library" : "Handbook for members";
            const std::string footer = "Draft, sheet " + std::to_string(i + 7);
            pages[i].text(72, 40, header, 8).lines(72, 200, prose).text(72, 400, "Always wear goggles.");
            pages[i].text(72, 760, footer, 8);
            furniture << q(header) << q(footer);
        }
        const Document document = read(pdfOf(pages));
        QCOMPARE(blocksOf(document, BlockKind::Furniture), furniture);
        QCOMPARE(blocksOf(document, BlockKind::Paragraph).count("Always wear goggles."), 6);
    }

    void aLineInTheMarginOfFewPagesStays() {
        std::vector<PdfPage> pages(10, PdfPage().lines(72, 200, prose));
        for (const std::size_t i : {0, 3})
            pages[i].text(72, 40, "Closed in August");
        QCOMPARE(blocksOf(read(pdfOf(pages)), BlockKind::Furniture), QStringList());
    }

    void aPageWithoutTextIsNamed() {
        const PdfPage page = PdfPage().lines(72, 200, prose);
        const Document document = read(pdfOf({page, {}, {}, page, {}}));
        QCOMPARE(document.pageStarts.size(), 5U);
        QCOMPARE(q(document.warnings), {"No text was found on pages 2-3 and 5."});
    }

    void aBookKeepsItsChaptersTitleAndLongLines() {
        const std::string line(400, 'x');
        const Document document =
            read(epubOf("Lending", {"<h1>Saws</h1><p>हिन्दी</p>", "<h1>Drills</h1><pre>" + line + "</pre>"}), "A.EPUB");
        QCOMPARE(q(document.text).trimmed(), "# Saws\n\nहिन्दी\n\n# Drills\n\n```\n" + q(line) + "\n```");
        QCOMPARE(q(document.title), "Lending");
        QCOMPARE(q(document.warnings), QStringList());
    }

    void aBookSaysWhatIsLostOrLocked() {
        std::string book = epubOf("A", {"<p>Saws</p>", "<p>Drills</p>"});
        for (std::size_t at = 0; (at = book.find("1.xhtml", at)) != std::string::npos;)
            book[at] = '9';
        const Document document = read(book, "a.epub");
        QCOMPARE(q(document.text).trimmed(), "Saws");
        QCOMPARE(q(document.warnings), {"The book is damaged: 1 of its 2 parts could not be read."});
        QCOMPARE(q(read(epubOf("A", {"Saws"}, "font.otf"), "a.epub").text).trimmed(), "Saws");
        QVERIFY(q(errorOf([] { read(epubOf("A", {"Saws"}, "0.xhtml"), "a.epub"); }).value().cause()).contains("DRM"));
    }

    void aPdfIsKnownByItsContent() {
        QCOMPARE(q(read(pdfOf({PdfPage().lines(72, 200, prose)}), "download").format), "pdf");
    }

    void aPasswordIsAskedForAndChecked() {
        const std::string plain = pdfOf({PdfPage().lines(72, 200, prose)});
        const Source locked{"a.pdf", encryptedPdf(plain, "sésame")};
        for (const char* wrong : {"", "barley"})
            QCOMPARE(errorOf([&] { readDocument(locked, {.password = wrong}); }).value().code(), ErrorCode::Password);
        QCOMPARE(q(readDocument(locked, {.password = "sésame"}).text).trimmed(), proseText);
        QCOMPARE(q(read(encryptedPdf(plain, "")).text).trimmed(), proseText);
    }

    void aFileCutShortGivesAllItsTextOrSaysSo() {
        const std::string paragraph = "<p>" + proseText.toStdString() + "</p>";
        const PdfPage page = PdfPage().lines(72, 120, prose).table(72, 200, fees, true);
        for (const Source& whole :
             {Source{"a.pdf", pdfOf({page, page, page})}, Source{"a.epub", epubOf("A", {paragraph, paragraph})}}) {
            const std::string all = read(whole.bytes, whole.name).text;
            for (std::size_t size = 8; size < whole.bytes.size(); size += whole.bytes.size() / 60) {
                Document part;
                const auto error = errorOf([&] { part = read(whole.bytes.substr(0, size), whole.name); });
                QVERIFY2(error ? error->code() == ErrorCode::Damaged : part.text == all || !part.warnings.empty(),
                         qPrintable(q(whole.name) + " cut at " + QString::number(size)));
            }
        }
    }

    void spoiltBytesGiveADocumentOrAnError() {
        const PdfPage page = PdfPage().lines(72, 120, prose).table(72, 200, fees, true);
        const PageImage picture{40, 30, 1, std::vector<std::uint8_t>(1200, 200)};
        std::mt19937 random(9);
        for (const Source& whole : {Source{"a.pdf", pdfOf({page, page}, {{"Class", 0}, {"Fee", 1}})},
                                    Source{"a.epub", epubOf("A", {"<p>Saws</p>"})}, Source{"a.png", pngOf(picture)},
                                    Source{"a.tif", tiffOf({picture, picture})}})
            for (int round = 0; round < 80; ++round) {
                std::string bytes = whole.bytes;
                for (int i = 0; i <= round % 8; ++i)
                    bytes[8 + random() % (bytes.size() - 8)] = round % 2 == 0 ? random() : '0' + random() % 10;
                Document document;
                const auto error = errorOf([&] { document = read(bytes, whole.name); });
                QVERIFY(error ? error->file() == whole.name : !document.text.empty() || !document.warnings.empty());
                QCOMPARE(brokenPromise(document), "");
            }
    }

    void aDamagedPageIsNamedAndTheOthersAreRead() {
        const Document document = read(pdfOf(
            {PdfPage().lines(72, 200, prose), {.content = "not deflated", .streamEntries = "/Filter /FlateDecode"}}));
        QCOMPARE(q(document.text).trimmed(), proseText);
        QCOMPARE(q(document.warnings), {"The content of page 2 is damaged, so text may be missing there."});
    }

    void limitsAreRefusedWithTheirFigures() {
        const auto refusal = [](const Source& source, const ReadOptions& options) {
            const auto error = errorOf([&] { readDocument(source, options); });
            return error && error->code() == ErrorCode::Limit ? q(error->cause()) : "No refusal";
        };
        const PageImage picture{8, 8, 1, std::vector<std::uint8_t>(64)};
        QCOMPARE(refusal({"a.pdf", pdfOf(std::vector<PdfPage>(20'001))}, {}),
                 "The document is past the limit of 20,000 pages.");
        QCOMPARE(refusal({"a.tif", tiffOf({picture, picture, picture})}, {.maxPages = 2}),
                 "The document is past the limit of 2 pages.");
        QCOMPARE(refusal({"a.epub", epubOf("A", {std::string(3U << 20U, ' ')})}, {.maxUnpackedMib = 2}),
                 "Its unpacked content is past the limit of 2 MiB.");
        // The run-length filter makes 128 bytes of these two.
        PdfPage bomb{.streamEntries = "/Filter /RunLengthDecode"};
        for (int i = 0; i < 10'000; ++i)
            bomb.content += "\x81 ";
        QCOMPARE(refusal({"a.pdf", pdfOf({bomb, bomb})}, {.maxUnpackedMib = 2}),
                 "What the file unpacks to is past the limit of 2 MiB.");
        std::string forms = "%PDF-1.7\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj 2 0 obj <</Type /Pages /Count 1 "
                            "/Kids [3 0 R]>> endobj "
                            "3 0 obj <</Type /Page /Contents 4 0 R /Resources <</XObject <</X 5 0 R>>>>>> endobj ";
        for (int i = 4; i < 50; ++i)
            forms += std::to_string(i) + " 0 obj <</Subtype /Form /BBox [0 0 9 9] /Resources <</XObject <</X " +
                     std::to_string(i + 1) + " 0 R>>>>>> stream\n" + (i < 49 ? "/X Do /X Do" : "") +
                     "\nendstream endobj ";
        QCOMPARE(refusal({"a.pdf", forms + "trailer <</Root 1 0 R>>"}, {.maxUnpackedMib = 2}),
                 "What the file unpacks to is past the limit of 2 MiB.");
        std::string nested;
        for (int i = 0; i < 1000; ++i)
            nested += "<div>";
        QVERIFY(refusal({"a.epub", epubOf("A", {nested})}, {}).contains("limit of 512"));
    }

    void everyPageOfALongFileIsFound() {
        std::vector<PdfPage> pages(400);
        for (std::size_t i = 0; i < pages.size(); ++i)
            pages[i].text(72, 300, "Shelf" + std::to_string(i));
        const Document document = read(pdfOf(pages, {{"Shelf399", 399}}));
        QCOMPARE(boxOf(document, "Shelf250").page, 250U);
        QCOMPARE(blocksOf(document, BlockKind::Heading), {"# Shelf399"});
    }

    void aLargePageIsDrawnSmaller() {
        const auto source =
            std::make_shared<Source>(Source{"a.pdf", pdfOf({{.entries = "/MediaBox [0 0 14400 7200]"}})});
        const PageImage image = PageRenderer(source, {.maxPixels = 20'000}).render(0, 4);
        QVERIFY(image.width * image.height <= 20'000);
        QVERIFY(image.width >= 199 && image.height >= 99);
    }

    void realFilesKeepThePromises() {
        REQUIRE_CORPUS();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(corpusFile("pdf")))
            if (entry.path().extension() == ".pdf" && !entry.path().stem().string().starts_with("password")) {
                const Document document = read(readFile(entry.path()));
                QVERIFY(!document.boxes.empty());
                QCOMPARE(brokenPromise(document), "");
            }
    }

    void anAppendedUpdateThatLeavesItselfOutOfItsCountIsNoDamage() {
        std::string pdf = pdfOf({PdfPage().lines(72, 100, prose)});
        const auto numberAfter = [&](const std::string& key) {
            return std::to_string(std::stoul(pdf.substr(pdf.rfind(key) + key.size())));
        };
        const std::string count = numberAfter("/Size");
        pdf += count + " 0 obj\n<< /Type /XRef /W [1 4 1] /Index [0 1] /Length 6 /Size " + count + " /Root " +
               numberAfter("/Root") + " 0 R /Prev " + numberAfter("startxref") + " >>\nstream\n" +
               std::string(6, '\0') + "\nendstream\nendobj\nstartxref\n" + std::to_string(pdf.size()) + "\n%%EOF\n";
        const Document document = read(pdf);
        QCOMPARE(q(document.text).trimmed(), proseText);
        QVERIFY(document.warnings.empty());
    }
};

QTEST_GUILESS_MAIN(PdfTest)
#include "test.moc"
