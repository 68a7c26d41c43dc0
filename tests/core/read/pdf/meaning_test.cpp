#include "core/read/pdf/pdf_formats.h"
#include "tests/core/read/pdf/readings.h"

#include <fmt/format.h>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// One line at (72, 200), shown by these text operators in 10-point type.
PdfPage lineOf(std::string_view operators) {
    return PdfPage().raw(fmt::format("BT /F0 10 Tf 72 592 Td {} ET", operators));
}

PdfPage withAnnotations(PdfPage page, std::string_view annotations) {
    page.entries = fmt::format("/Annots [{}]", annotations);
    return page;
}

QStringList inlineFurnitureOf(const Document& document) {
    QStringList texts;
    for (const Span span : document.inlineFurniture)
        texts << q(span.of(document.text));
    return texts;
}

QStringList headerRowsOf(const Document& document) {
    QStringList texts;
    for (const Block& block : document.blocks)
        if (block.kind == BlockKind::Row && block.level == Block::headerRow)
            texts << q(block.span.of(document.text));
    return texts;
}

} // namespace

/// Formatting that changes what a PDF says.
class PdfMeaningTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { addPdfFormats(); }

    void struckTextIsFurnitureAlsoInsideAWord() {
        // In Courier each character is 6 points wide.
        const Document document = read(pdfOf({PdfPage()
                                                  .text(72, 200, "pay 2030 or not yet more", 10, Face::Typewriter)
                                                  .rule(96, 197, 108, 197)
                                                  .rule(144, 197, 165, 197)
                                                  .rule(165, 197, 186, 197)}));
        QCOMPARE(q(document.text), "pay ~~20~~30 or ~~not yet~~ more");
        QCOMPARE(inlineFurnitureOf(document), QStringList({"~~20~~", "~~not yet~~"}));
        QCOMPARE(brokenPromise(document), "");
        QStringList words;
        for (const WordBox& box : document.boxes)
            words << q(box.span.of(document.text));
        QCOMPARE(words, QStringList({"pay", "20", "30", "or", "not", "yet", "more"}));
    }

    void aStrikeOutAnnotationStrikesToo() {
        const PdfPage page = PdfPage().text(72, 200, "pay 20 30", 10, Face::Typewriter);
        const auto* strike = "<</Subtype /StrikeOut /C [1 0 0] /Rect [96 590 108 600] "
                             "/QuadPoints [96 600 108 600 96 590 108 590]>>";
        QCOMPARE(textOf({withAnnotations(page, strike)}), "pay ~~20~~ 30");
    }

    void anUnderlineOrALongLineStrikesNothing() {
        const PdfPage page = PdfPage().text(72, 200, "pay 20", 10, Face::Typewriter);
        QCOMPARE(textOf({PdfPage(page).rule(72, 201, 108, 201)}), "pay 20");
        QCOMPARE(textOf({PdfPage(page).rule(40, 197, 400, 197)}), "pay 20");
    }

    void textThatNobodySeesIsFurniture() {
        for (const char* hiding :
             {"3 Tr", "1 g", "1 1 1 rg", "0 0 0 0 k", "0 0 10 10 re W n", "0.05 0 0 0.05 72 400 cm"}) {
            const Document document =
                read(pdfOf({PdfPage().lines(72, 200, prose).raw(hiding).text(72, 300, "Old rule")}));
            QCOMPARE(blocksOf(document, BlockKind::Furniture), {"Old rule"});
            QCOMPARE(blocksOf(document, BlockKind::Paragraph), {proseText});
        }
    }

    void whiteTextOnAGroundAndAScansInvisibleTextStay() {
        QCOMPARE(
            blocksOf(
                read(pdfOf({PdfPage().lines(72, 200, prose).raw("60 480 200 30 re f 1 g").text(72, 300, "New rule")})),
                BlockKind::Furniture),
            QStringList());
        PdfPage scan{.picture = {2, 2, 1, {200, 200, 200, 200}}};
        scan.text(72, 400, "Received in May").raw("3 Tr").lines(72, 200, prose);
        QCOMPARE(blocksOf(read(pdfOf({scan})), BlockKind::Paragraph), QStringList({proseText, "Received in May"}));
    }

    void raisedAndLoweredDigitsJoinNoNumber() {
        QCOMPARE(textOf({lineOf("(It costs $30) Tj /F0 7 Tf 4 Ts (2) Tj /F0 10 Tf 0 Ts ( for H) Tj "
                                "/F0 7 Tf -2 Ts (2) Tj /F0 10 Tf 0 Ts (O on the 4) Tj /F0 7 Tf 4 Ts (th) Tj")}),
                 "It costs $30² for H₂O on the 4th");
        QCOMPARE(textOf({lineOf("(It holds 10) Tj 4 Ts (-3) Tj 0 Ts ( litres) Tj")}), "It holds 10⁻³ litres");
    }

    void aMarkThatIsDrawnLastTakesItsPlace() {
        QCOMPARE(textOf({PdfPage()
                             .text(72, 200, "in 2019", 10, Face::Typewriter)
                             .text(124, 200, "it rose", 10, Face::Typewriter)
                             .text(114, 196, "7", 7, Face::Typewriter)}),
                 "in 2019⁷ it rose");
    }

    void aFormsBoxesStandBesideTheirLabels() {
        const auto box = [](int x, const char* state) {
            return fmt::format("<</Subtype /Widget /FT /Btn /T (b{0}) /AS /{1} /Rect [{0} 591 {2} 601]>>", x, state,
                               x + 10);
        };
        const PdfPage page = PdfPage().text(72, 200, "Deliver:").text(134, 200, "Yes").text(174, 200, "No");
        QCOMPARE(textOf({withAnnotations(page, box(160, "On") + box(120, "Off"))}), "Deliver: ☐ Yes ☒ No");
    }

    void drawnBoxesShowWhetherTheyAreTicked() {
        PdfPage page = PdfPage().text(86, 200, "Delivery").text(86, 220, "Training").text(86, 240, "Sales in 2020");
        page.raw("72 591 9 9 re S 73 595 m 76 592 l 80 599 l S 72 571 9 9 re S 1 0 0 rg 72 551 9 9 re B");
        QCOMPARE(textOf({page}), "- ☒ Delivery\n- ☐ Training\n\nSales in 2020");
    }

    void aBoxMayBeAWhiteSquareOnABlackOne() {
        PdfPage page = PdfPage().text(86, 200, "Delivery").text(86, 220, "Training");
        page.raw("72 591 9 9 re f 1 g 72.6 591.6 7.8 7.8 re f 73 595 m 76 592 l 80 599 l S "
                 "0 g 72 571 9 9 re f 1 g 72.6 571.6 7.8 7.8 re f");
        QCOMPARE(textOf({page}), "- ☒ Delivery\n- ☐ Training");
    }

    void signsOfASymbolFontAreNamed() {
        QCOMPARE(textOf({lineOf("/F5 10 Tf (o) Tj /F0 10 Tf ( Saw ) Tj /F5 10 Tf (4) Tj /F0 10 Tf ( Axe) Tj")}),
                 "- ☐ Saw ✔ Axe");
    }

    void leaderDotsThatTheFontDoesNotNameAreKnownByTheirShape() {
        QCOMPARE(textOf({PdfPage().text(72, 200, "Fees" + std::string(80, '.') + "12", 10, Face::Unmapped)}),
                 "Fees .... 12");
        QCOMPARE(textOf({PdfPage().text(72, 200, "axe", 10, Face::Unmapped)}), "a\uFFFDe");
    }

    void commentsAreReadWithTheirAuthors() {
        const auto* notes = "<</Subtype /Text /T (Desk) /Contents (Now two\\rtools.) /Rect [300 590 320 610]>>"
                            "<</Subtype /Text /F 2 /Contents (Hidden) /Rect [300 590 320 610]>>"
                            "<</Subtype /Link /Contents (A link) /Rect [72 590 100 600]>>";
        const Document document = read(pdfOf({withAnnotations(PdfPage().lines(72, 200, prose), notes)}));
        QCOMPARE(q(document.text), proseText + "\n\nComment (Desk): Now two tools.");
        QCOMPARE(brokenPromise(document), "");
    }

    void theTextThatTheFileStatesIsRead() {
        QCOMPARE(textOf({lineOf("(a) Tj /Span <</ActualText <FEFF0915093F>>> BDC (xy) Tj EMC (b ) Tj "
                                "/Span <</ActualText (two words)>> BDC (zzzzzz) Tj EMC")}),
                 "aकिb two words");
        QCOMPARE(
            textOf({lineOf("/Span <</ActualText (one two three four)>> BDC (xxxxxxxx) Tj 0 -12 Td (xxxxxxxx) Tj EMC")}),
            "one two three four");
        QCOMPARE(textOf({lineOf("EMC EMC /Span <</ActualText ()>> BDC (seen) Tj EMC /Span <</ActualText (x)>> BDC")}),
                 "seen");
    }

    void aRadicalReadsAsTheIdeographThatItLooksLike() {
        QCOMPARE(textOf({PdfPage().text(72, 200, "#a", 10, Face::Japanese)}), "一あ");
    }

    void verticalTextIsReadDownFromTheRight() {
        PdfPage page;
        const std::string letters = "acegijklmnopqrstuvwxyz";
        for (std::size_t i = 0; i < letters.size(); ++i) {
            const std::size_t column = i / 10;
            page.text(400 - 12 * column, 200 + 10 * (i % 10), letters.substr(i, 1), 10, Face::Japanese);
        }
        QCOMPARE(textOf({page}).remove('\n'), "あいうえおかがきぎくぐけげこごさざしじすずせ");
    }

    void furiganaAreFurniture() {
        const Document document =
            read(pdfOf({PdfPage().text(72, 190, "ik", 5, Face::Japanese).text(72, 200, "Aace", 10, Face::Japanese)}));
        QCOMPARE(blocksOf(document, BlockKind::Paragraph), {"一あいう"});
        QCOMPARE(blocksOf(document, BlockKind::Furniture), {"おが"});
    }

    void aDisplayFormulaIsOneBlock() {
        PdfPage page = PdfPage().lines(72, 120, prose);
        page.text(150, 190, "y =").text(172, 183, "a + b").text(172, 198, "c + d").text(205, 178, "n", 7);
        page.text(202, 192, "S", 14).text(200, 204, "i=1", 7).text(218, 190, "x").lines(72, 240, prose);
        const QStringList paragraphs = blocksOf(read(pdfOf({page})), BlockKind::Paragraph);
        QCOMPARE(paragraphs.size(), 3);
        QVERIFY(paragraphs[1].startsWith("y = a + b") && paragraphs[1].contains("i=1"));
    }

    void aWordBrokenInAHeadingIsLeftForCleaning() {
        const PdfPage page =
            PdfPage().text(72, 120, "Tools for members and their prop-", 14).text(72, 137, "erties", 14);
        QCOMPARE(blocksOf(read(pdfOf({PdfPage(page).lines(72, 170, prose)})), BlockKind::Heading),
                 {"# Tools for members and their prop- erties"});
    }

    void everyHeaderRowIsMarkedAndAMergedLabelIsInEachRow() {
        PdfPage page;
        page.text(78, 214, "Class").text(250, 214, "Charge").text(198, 234, "Day").text(318, 234, "Week");
        page.text(78, 264, "Power").text(198, 254, "2").text(318, 254, "9").text(198, 274, "3").text(318, 274, "12");
        for (const float y : {200, 240, 280})
            page.rule(72, y, 432, y);
        page.rule(192, 220, 432, 220).rule(192, 260, 432, 260).rule(312, 220, 312, 280);
        for (const float x : {72, 192, 432})
            page.rule(x, 200, x, 280);
        const Document document = read(pdfOf({page}));
        QCOMPARE(headerRowsOf(document),
                 QStringList({"| Class | Charge |  |", "| --- | --- | --- |", "|  | Day | Week |"}));
        QVERIFY(document.text.ends_with("| Power | 2 | 9 |\n| Power | 3 | 12 |"));
        QCOMPARE(brokenPromise(document), "");
    }
};

QTEST_GUILESS_MAIN(PdfMeaningTest)
#include "test.moc"
