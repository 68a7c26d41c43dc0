#include "core/read/formats.h"
#include "core/read/office/numbers/number_format.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"

#include <random>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

struct FormatExample {
    const char* code;
    const char* stored;
    const char* shown;
};

const std::vector<FormatExample> formatExamples{
    {"General", "0.30000000000000004", "0.3"},
    {"General", "0", "0"},
    {"General", "-1234567890123", "-1234567890123"},
    {"General", "1.5E+20", "1.5E+20"},
    {"General", "0.333333333333333", "0.3333333333"},
    {"0.00", "1.005", "1.01"},
    {"0.00", "-0.001", "0.00"},
    {"#,##0.00", "-999999.999", "-1,000,000.00"},
    {"#.##", "0.5", ".5"},
    {"0.0%", "0.1234", "12.3%"},
    {"0.0,,\" M\"", "12345678", "12.3 M"},
    {"00000", "42", "00042"},
    {"(000) 000-0000", "5551234567", "(555) 123-4567"},
    {"#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", "-1234.5", "-1,234.50 €"},
    {"_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\);_(\"$\"* \"-\"??_);_(@_)", "-1200", "$(1,200)"},
    {"_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\);_(\"$\"* \"-\"??_);_(@_)", "0", "$-"},
    {"[>=1000]0.0,\"k\";0", "1500", "1.5k"},
    {"[>=1000]0.0,\"k\";0", "-15", "-15"},
    {";;;", "5", ""},
    {"@", "12.5", "12.5"},
    {"0.00E+00", "0.00012345", "1.23E-04"},
    {"0.0E+00", "99999", "1.0E+05"},
    {"##0.0E+0", "12345", "12.3E+3"},
    {"# ?/?", "2.75", "2 3/4"},
    {"# ?\?/??", "3.14159265", "3 14/99"},
    {"?/8", "1.5", "12/8"},
    {"# ?/?", "2", "2"},
    {"yyyy-mm-dd", "45351", "2024-02-29"},
    {"yyyy-mm-dd", "59", "1900-02-28"},
    {"yyyy-mm-dd", "60", "1900-02-29"},
    {"yyyy-mm-dd", "61", "1900-03-01"},
    {"yyyy-mm-dd", "-1", "-1"},
    {"yyyy-mm-dd", "1e300", "1E+300"},
    {"dddd, mmmm d, yy", "45351", "Thursday, February 29, 24"},
    {"[$-407]d. mmmm yyyy", "45352", "1. März 2024"},
    {"m/d/yyyy h:mm AM/PM", "45351.5", "2/29/2024 12:00 PM"},
    {"dd.mm.yyyy hh:mm:ss", "45351.9999999", "01.03.2024 00:00:00"},
    {"mm:ss.00", "0.000715", "01:01.78"},
    {"[h]:mm", "1.5", "36:00"},
    {"0", "#DIV/0!", "#DIV/0!"},
};

Document read(const string& name, const string& bytes, const ReadOptions& options = {}) {
    return readDocument({name, bytes, {}}, options);
}

/// Its sheet is the part "sheet", and its styles from 1 are a date, struck out, Wingdings, white and a check box.
OfficeFile workbook(const string& sheet, const string& properties = {}, const string& moreSheets = {}) {
    return OfficeFile(
               "xl/workbook.xml", "spreadsheetml",
               officeXml("workbook", properties + "<sheets><sheet name='S' r:id='sheet'/>" + moreSheets + "</sheets>"))
        .add("sheet", "worksheet", officeXml("worksheet", sheet))
        .add("styles", "styles",
             "<styleSheet><fonts><font/><font><strike/></font><font><name val='Wingdings'/></font><font><color "
             "theme='0'/></font></fonts>"
             "<fills><fill/></fills><cellXfs><xf/><xf numFmtId='14'/><xf fontId='1'/><xf fontId='2'/><xf fontId='3'/>"
             "<xf><extLst><ext><xfComplement/></ext></extLst></xf></cellXfs></styleSheet>");
}

string number(const string& place, const string& value) {
    return "<c r='" + place + "'><v>" + value + "</v></c>";
}

string word(const string& place, const string& text, int style = 0) {
    return "<c r='" + place + "' t='str' s='" + std::to_string(style) + "'><v>" + text + "</v></c>";
}

string oneRow(const string& cells) {
    return "<sheetData><row>" + cells + "</row></sheetData>";
}

} // namespace

class SheetsTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreShownAsTheirFormatsSay() {
        for (const auto& [code, stored, shown] : formatExamples)
            QCOMPARE(q(code + (" " + office::NumberFormat(code, false).ofStoredNumber(stored))),
                     q(code + (" " + string(shown))));
    }

    void anyFormatCodeGivesShortText() {
        const std::vector<string> parts{"0", "#",  "?", ".",   ",",     "%", "/",  "E+",     ";",
                                        "@", "\"", "[", "]",   "\\",    "_", "*",  "é",      "y",
                                        "m", "h",  "s", "[h]", "AM/PM", "<", "$-", "General"};
        std::mt19937 random(1);
        for (int round = 0; round < 3000; ++round) {
            string code;
            for (auto length = random() % 12; length > 0; --length)
                code += parts[random() % parts.size()];
            for (const char* stored : {"0", "-1.5", "45351.75", "1.7e308", "1e-300"}) {
                const string shown = office::NumberFormat(code, false).ofStoredNumber(stored);
                QVERIFY2(shown.size() < 500 && q(shown).toStdString() == shown, code.c_str());
            }
        }
    }

    void readsEveryKindOfCell() {
        const string cells = "<c t='s'><v>0</v></c><c t='inlineStr'><is><t>in_x000A_line _x005F_x0041_</t></is></c>"
                             "<c t='b'><v>1</v></c><c t='e'><v>#N/A</v></c><c><f>1+1</f><v>2</v></c>"
                             "<c t='str'><f>A1</f><v>calc</v></c><c s='1' t='d'><v>2024-02-29T10:00:00Z</v></c>"
                             "<c s='99'><v>1.50</v></c><c><f>SUM(A:A)</f></c>";
        const string strings = "<sst><si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>guide</t></rPh></si></sst>";
        const Document document =
            read("a.xlsx", workbook(oneRow(cells)).add("strings", "sharedStrings", strings).bytes());
        QCOMPARE(q(document.text).section('\n', 0, 2),
                 "# S\n\n| rich | in line _x0041_ | TRUE | #N/A | 2 | calc | 2024-02-29 | 1.5 | =SUM(A:A) |");
        QVERIFY(q(document.warnings).join("").contains("1 formula"));
    }

    void bothDateSystemsGiveTheSameDay() {
        QCOMPARE(q(read("a.xlsx", workbook(oneRow("<c s='1'><v>45351</v></c>")).bytes()).text), "# S\n\n2024-02-29");
        QCOMPARE(
            q(read("a.xlsx", workbook(oneRow("<c s='1'><v>43889</v></c>"), "<workbookPr date1904='true'/>").bytes())
                  .text),
            "# S\n\n2024-02-29");
    }

    void hiddenAndCoveredCellsAreLeftOut() {
        const string sheet = "<cols><col min='2' max='2' hidden='1'/></cols><sheetData><row>" + number("A1", "1") +
                             number("B1", "9") + number("C1", "2") + "</row><row hidden='1'>" + number("A2", "9") +
                             "</row><row>" + number("A3", "3") + number("C3", "9") +
                             "</row></sheetData><mergeCells><mergeCell ref='A3:C3'/></mergeCells>";
        const Document document =
            read("a.xlsx", workbook(sheet, "", "<sheet name='H' state='hidden' r:id='sheet'/>").bytes());
        QCOMPARE(q(document.text), "# S\n\n| 1 | 2 |\n| --- | --- |\n| 3 |  |");
        QVERIFY(q(document.warnings.at(0)).contains("1 hidden sheet"));
        QVERIFY(q(document.warnings.at(1)).contains("2 cells"));
    }

    void readsCommentsTextBoxesAndMargins() {
        const Document document = read(
            "a.xlsx",
            workbook(oneRow(number("A1", "1")) + "<headerFooter><oddFooter>&amp;L&amp;\"Arial\"&amp;12R&amp;&amp;D&amp;"
                                                 "R&amp;P</oddFooter></headerFooter>")
                .add("d", "drawing", "<wsDr><sp><txBody><p><r><t>box</t></r></p></txBody></sp></wsDr>", "sheet")
                .add("t", "threadedComment",
                     "<list><threadedComment ref='A1' personId='p'><text>new</text></threadedComment></list>", "sheet")
                .add("p", "person", "<list><person id='p' displayName='Audit'/></list>")
                .add("c", "comments",
                     "<comments><commentList><comment ref='A1'><text><t>copy</t></text></comment>"
                     "<comment ref='B2'><text><t>old</t></text></comment></commentList></comments>",
                     "sheet")
                .bytes());
        QCOMPARE(q(document.text), "# S\n\n1\n\nbox\n\nComment on A1 (Audit): new\n\nComment on B2: old\n\nR&D");
        QCOMPARE(document.blocks.back().kind, BlockKind::Furniture);
    }

    void fontsKeepTheirMeaning() {
        const string cells = "<c s='2'><v>20</v></c><c t='s' s='2'><v>0</v></c>" + word("C1", "ü", 3) +
                             word("D1", "white", 4) + "<c t='b' s='5'><v>1</v></c><c t='s'><v>1</v></c>";
        const string strings = "<sst><si><r><t>20</t></r><r><rPr/><t>30</t></r></si><si><r><t>H</t></"
                               "r><r><rPr><vertAlign val='subscript'/></rPr><t>2</t></r>"
                               "<r><rPr><strike/></rPr><t>O</t></r></si></sst>";
        const auto firstRow = [&](const string& after) {
            return q(read("a.xlsx", workbook(oneRow(cells) + after).add("strings", "sharedStrings", strings).bytes())
                         .text)
                .section('\n', 2, 2);
        };
        QCOMPARE(firstRow(""), "| ~~20~~ | ~~20~~30 | ✓ | ~~white~~ | ☒ | H₂~~O~~ |");
        QVERIFY(firstRow("<conditionalFormatting/>").contains("| white |"));
    }

    void aSharedFormulaWithoutAResultIsMovedToItsCell() {
        const string cells = "<c r='C2'><f t='shared' "
                             "si='7'>LOG10(A1)+$A1*A$1&amp;\"B2\"&amp;'Q1'!Z9+Q1!B:B+SUM(1:2)+1E5</f><v>1</v></c>"
                             "<c r='D4'><f t='shared' si='7'/></c><c r='E4'><f t='shared' si='8'/></c>";
        const Document document = read("a.xlsx", workbook(oneRow(cells)).bytes());
        QCOMPARE(q(document.text), "# S\n\n1\n\n=LOG10(B3)+$A3*B$1&\"B2\"&'Q1'!AA11+Q1!C:C+SUM(3:4)+1E5");
        QVERIFY(q(document.warnings.at(0)).contains("2 formulas"));
    }

    void mergedCellsGiveHeaderRowsAndRowLabels() {
        const string sheet = "<sheetData><row>" + word("A1", "Room") + word("B1", "Loans") + word("B2", "Open") +
                             word("C2", "Late") + word("D2", "Lost") + word("E2", "Sold") +
                             "</row><row r='3' hidden='1'>" + word("A3", "Loft") + number("B3", "9") + "</row><row>" +
                             number("B4", "1") + number("B5", "2") + number("B6", "3") +
                             "</row></sheetData><mergeCells><mergeCell ref='A1:A2'/><mergeCell ref='B1:E1'/><mergeCell "
                             "ref='A3:A5'/></mergeCells>";
        const Document document = read("a.xlsx", workbook(sheet).bytes());
        QCOMPARE(q(document.text).section('\n', 4),
                 "|  | Open | Late | Lost | Sold |\n| Loft | 1 |  |  |  |\n| Loft | 2 |  |  |  |\n|  | 3 |  |  |  |");
        QCOMPARE(countHeaderRows(document), 2U);
    }

    void frozenRowsAreTheHeader() {
        string cells;
        for (const string row : {"1", "2", "3"})
            cells += word("A" + row, "a") + word("B" + row, "b");
        const string frozen = "<sheetViews><sheetView><pane ySplit='2' state='frozen'/></sheetView></sheetViews>";
        QCOMPARE(countHeaderRows(read("a.xlsx", workbook(frozen + oneRow(cells)).bytes())), 2U);
    }

    void checkBoxesAndIconsGoIntoTheCellsUnderThem() {
        const string controls =
            "<xml><shape><textbox><div>Paid<br>up</div></textbox><ClientData ObjectType='Checkbox'>"
            "<Anchor>1, 2, 0, 18, 2, 0, 2, 1</Anchor><Checked>1</Checked></ClientData></shape></xml>";
        const string icon = "<wsDr><oneCellAnchor><from><col>1</col><row>2</row></from><pic><nvPicPr><cNvPr "
                            "descr='Late'/></nvPicPr></pic></oneCellAnchor></wsDr>";
        const string cells = word("A1", "Who") + word("B1", "Fee") + word("A2", "Ann") + word("A3", "Bob");
        const OfficeFile file = workbook(oneRow(cells) + "<legacyDrawing r:id='vml'/>")
                                    .add("vml", "vmlDrawing", controls, "sheet")
                                    .add("icons", "drawing", icon, "sheet");
        QCOMPARE(q(read("a.xlsx", file.bytes()).text).section('\n', 4), "| Ann | ☒ Paid up |\n| Bob | Late |");
    }

    void aFarCellCostsNothing() {
        const string sheet = oneRow(number("A1", "1") + number("B1", "2") + number("XFD1048576", "3"));
        QCOMPARE(q(read("a.xlsx", workbook(sheet).bytes()).text), "# S\n\n| 1 | 2 |\n| --- | --- |\n\n3");
    }

    void aRepeatedSharedStringCountsAsUnpacked() {
        string cells;
        for (int column = 0; column < 100; ++column)
            cells += "<c t='s'><v>0</v></c>";
        const string strings = "<sst><si><t>" + string(100'000, 'x') + "</t></si></sst>";
        const string bytes = workbook(oneRow(cells)).add("strings", "sharedStrings", strings).bytes();
        const auto error = errorOf([&] { read("a.xlsx", bytes, {.maxUnpackedMib = 1}); });
        QVERIFY(error && error->code() == ErrorCode::Limit);
    }
};

QTEST_GUILESS_MAIN(SheetsTest)
#include "test.moc"
