#include "core/read/containers/csv.h"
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

struct CsvExample {
    const char* name;
    const char* bytes;
    const char* text;
};

constexpr const char* plain = "| a | b |\n| --- | --- |\n| x | 1,5 |\n| y | 2 |";

const std::vector<CsvExample> csvExamples{
    {"commas", "a,b\nx,\"1,5\"\ny,2\n", plain},
    {"semicolons, mark and CRLF", "\uFEFFa;b\r\nx;1,5\r\ny;2", plain},
    {"tabs and CR", "a\tb\rx\t1,5\ry\t2\r", plain},
    {"pipes and spaces", "a | b\nx | 1,5\ny | 2", plain},
    {"declared separator", "sep=:\na:b\nx:1,5\ny:2", plain},
    {"blank rows and columns", "\n;a;;b;\n\n;x;;1,5;\n;;;;\n \n;y;;2;\n\n", plain},
    {"a code fence", "```csv\na;b\nx;1,5\ny;2\n```\n", plain},
    {"line breaks and quotes", "a,b\n\"x\r\n\r\ny\",\"say \"\"hi\"\"\"\n5\" pipe,|",
     "| a | b |\n| --- | --- |\n| x y | say \"hi\" |\n| 5\" pipe | \\| |"},
    {"tabs without quoting", "a\tb\n\"x\" y\t\"z", "| a | b |\n| --- | --- |\n| \"x\" y | \"z |"},
    {"ragged rows", "a,b\n1\n1,2,3", "| a | b |  |\n| --- | --- | --- |\n| 1 |  |  |\n| 1 | 2 | 3 |"},
    {"one column", "a\nb\nc;d\ne\nf", "| a |\n| --- |\n| b |\n| c;d |\n| e |\n| f |"},
    {"title and note", "Fees,\na,b\nx,1\n\nNet of tax", "Fees\n\n| a | b |\n| --- | --- |\n| x | 1 |\n\nNet of tax"},
    {"a title with a comma", "Fees, net\na,b,c,d\n1,2,3,4",
     "Fees, net\n\n| a | b | c | d |\n| --- | --- | --- | --- |\n| 1 | 2 | 3 | 4 |"},
    {"a blank corner", ",b\nx,1", "|  | b |\n| --- | --- |\n| x | 1 |"},
    {"a label inside a table", "a,b\nx,1\n\nMore\ny,2\nz,3",
     "| a | b |\n| --- | --- |\n| x | 1 |\n| More |  |\n| y | 2 |\n| z | 3 |"},
    {"tables above each other", "a,b\nx,1\n\nc,d\ny,2",
     "| a | b |\n| --- | --- |\n| x | 1 |\n\n| c | d |\n| --- | --- |\n| y | 2 |"},
    {"tables beside each other", "a,b,,c,d\nx,1,,y,2\n,,,z,3",
     "| a | b |\n| --- | --- |\n| x | 1 |\n\n| c | d |\n| --- | --- |\n| y | 2 |\n| z | 3 |"},
    {"tables corner to corner", "a,b\nx,1\n,,c,d\n,,y,2",
     "| a | b |\n| --- | --- |\n| x | 1 |\n\n| c | d |\n| --- | --- |\n| y | 2 |"},
    {"a spacer before figures", "a,b,,b,c\nnut,1,,2,3\nbolt,4",
     "| a | b | b | c |\n| --- | --- | --- | --- |\n| nut | 1 | 2 | 3 |\n| bolt | 4 |  |  |"},
};

Document read(const string& name, const string& bytes, const ReadOptions& options = {}) {
    return readDocument({name, bytes, {}}, options);
}

/// Its sheet is the part "sheet", and its style 1 is a date.
OfficeFile workbook(const string& sheet, const string& properties = {}, const string& moreSheets = {}) {
    return OfficeFile(
               "xl/workbook.xml", "spreadsheetml",
               officeXml("workbook", properties + "<sheets><sheet name='S' r:id='sheet'/>" + moreSheets + "</sheets>"))
        .add("sheet", "worksheet", officeXml("worksheet", sheet))
        .add("styles", "styles", "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>");
}

string number(const string& place, const string& value) {
    return "<c r='" + place + "'><v>" + value + "</v></c>";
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

    void aFarCellCostsNothing() {
        const string sheet = oneRow(number("A1", "1") + number("B1", "2") + number("XFD1048576", "3"));
        QCOMPARE(q(read("a.xlsx", workbook(sheet).bytes()).text), "# S\n\n| 1 | 2 |\n| --- | --- |\n\n3");
    }

    void paddingCannotOutgrowTheFile() {
        string bytes;
        for (int column = 0; column < 2000; ++column)
            bytes += "h,";
        for (int row = 0; row < 2000; ++row)
            bytes += "\n1,2";
        const Document document = read("a.csv", bytes);
        QVERIFY(document.text.size() < 5 * bytes.size());
        QVERIFY(document.text.ends_with("h: 1; h: 2"));
        QCOMPARE(document.warnings.size(), 1U);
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

    void separatedValuesGiveTheirTables() {
        for (const auto& [name, bytes, text] : csvExamples)
            QCOMPARE(q(name + ("\n" + read("a.CSV", bytes).text)), q(name + ("\n" + string(text))));
    }

    void encodingsAreNamedNotGuessed() {
        QCOMPARE(errorOf([] { read("a.csv", "S\xE4ge,b"); }).value().code(), ErrorCode::Encoding);
        QVERIFY(read("a.csv", "S\xE4ge,b", {.encoding = "windows-1252"}).text.starts_with("| Säge | b |"));
    }

    void rowsKnowTheirLines() {
        const std::vector<CsvRow> rows = parseCsv("sep=,\n\"a\nb\",c\r\n\r\n,\"d\"\n\"e\"");
        QCOMPARE(rows.size(), 3U);
        QCOMPARE(q(rows[0].cells), QStringList({"a\nb", "c"}));
        QCOMPARE(rows[0].line, 2U);
        QCOMPARE(rows[0].lastLine, 3U);
        QCOMPARE(rows[1].line, 5U);
        QCOMPARE(rows[2].line, 6U);
        QCOMPARE(rows[2].lastLine, 6U);
    }

    void brokenQuotesNameTheirLine() {
        for (const char* text : {"a,b\n\n\"open,c\nd,e\n", "a;b\n\n\"x\"y;c\nd;e\n", "a;b\n\nc;\"open\nd;e\n"}) {
            const auto error = errorOf([&] { parseCsv(text); });
            QVERIFY2(error && error->code() == ErrorCode::Damaged && q(error->cause()).contains("line 3"), text);
        }
    }

    void quotedCellsComeBackAsTheyWere() {
        std::mt19937 random(2);
        for (int round = 0; round < 300; ++round) {
            const char separator = ",;\t|"[random() % 4];
            std::vector<std::vector<string>> rows(1 + random() % 4, std::vector<string>(2 + random() % 3));
            string text;
            for (auto& row : rows) {
                for (string& cell : row) {
                    text += '"';
                    for (auto length = random() % 5; length > 0; --length) {
                        cell += "a \",;\t|\r\n"[random() % 9];
                        text.append(cell.back() == '"' ? 2 : 1, cell.back());
                    }
                    text += {'"', &cell == &row.back() ? '\n' : separator};
                }
            }
            std::vector<std::vector<string>> found;
            for (const CsvRow& row : parseCsv(text))
                found.push_back(row.cells);
            QVERIFY2(found == rows, text.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(SheetsTest)
#include "test.moc"
