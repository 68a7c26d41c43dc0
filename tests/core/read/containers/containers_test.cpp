#include "core/read/containers/csv.h"
#include "core/read/containers/xml.h"
#include "core/read/formats.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"

#include <random>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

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

} // namespace

class ContainersTest : public QObject {
    Q_OBJECT

private slots:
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

    void findsEveryHeaderRow() {
        const std::vector<std::pair<string, std::size_t>> cases{
            {"Contact,,Ids\nName,Phone,SSN\nAnn,555,536\nBob,556,537", 2},
            {",Sales,,Costs,\nTown,2023,2024,2023,2024\nA,1,2,3,4", 2},
            {",Sales,Sales,Costs,Costs\nTown,low,high,low,high\nA,1,2,3,4", 2},
            {"Town,Rain,Heat\n,mm,°C\nA,1,2\nB,3,4", 2},
            {"Town,Rain,Heat\nA,n/a,n/a\nB,1,2\nC,3,4", 1},
            {"Name,,Town\nAnn,Oak,Bath\nBob,Elm,York", 1},
            {",Born,Died\nAnn,1950,2020\nBob,1951,2021", 1},
            {"a,b\nx,y,z\nu,v,w\nr,s,t", 1}};
        for (const auto& [text, rows] : cases)
            QVERIFY2(countHeaderRows(read("a.csv", text)) == rows, text.c_str());
    }

    void aPictureInACellIsFurniture() {
        const string picture = "data:image/png;base64," + string(200, 'A');
        const Document document = read("a.csv", "a,b\nx,\"" + picture + "\"");
        QCOMPARE(q(document.inlineFurniture.at(0).of(document.text)), q("~~" + picture + "~~"));
    }

    void aLongReadReportsAndStops() {
        string bytes;
        for (int row = 0; row < 40'000; ++row)
            bytes += "1,2\n";
        std::stop_source stop;
        int reports = 0;
        const Work work{stop.get_token(), [&](std::string_view /*activity*/, double /*done*/) {
                            ++reports;
                            stop.request_stop();
                        }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument({"a.csv", bytes, {}}, {}, work));
        QCOMPARE(reports, 1);
    }

    void aLongListGivesTheSameItemsWhereverItIsCut() {
        constexpr std::size_t items = 12'000;
        string xml = "<?xml version='1.0' encoding='ISO-8859-1'?><x:sheet><head/><x:list>";
        for (std::size_t item = 0; item < items; ++item)
            xml += "<x:row n='" + std::to_string(item) + "'>\xE9<![CDATA[<row>]]><!-- </list> <row> --><rows/></x:row>";
        xml += "</x:list><tail><row/>" + string(100, ' ') + "</tail></x:sheet>";
        std::mt19937 random(4);
        for (const std::size_t longestPiece : {50, 100'000}) {
            std::size_t found = 0;
            containers::XmlListReader reader("part", 10, "list", "row", [&](containers::Xml row) {
                found += row.count("n") == found && row.text() == "é<row>" ? 1 : 0;
            });
            for (std::size_t at = 0, size = 0; at < xml.size(); at += size) {
                size = random() % longestPiece;
                reader.add(std::string_view(xml).substr(at, size));
            }
            QVERIFY(found > items / 2);
            const containers::XmlDocument rest = reader.finish();
            QCOMPARE(found, items);
            QVERIFY(rest.root()["head"] && rest.root()["tail"]["row"]);
        }
    }
};

QTEST_GUILESS_MAIN(ContainersTest)
#include "test.moc"
