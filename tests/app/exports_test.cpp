#include "core/base/utf8.h"
#include "core/corpus/project/project_export.h"
#include "core/corpus/project/returned_review.h"
#include "core/export/formats/csv_writer.h"
#include "core/read/containers/csv.h"
#include "core/read/formats.h"
#include "core/review/reviewed.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"

#include <QProcess>
#include <nlohmann/json.hpp>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;
namespace fs = std::filesystem;

namespace {

const string tools = "Saws are lent for a week.\n\nDrills need a deposit.\n\nLadders stay indoors.\n\nGloves are free.";

/// A chunk for each paragraph of 16 to 30 characters.
Recipe byParagraph(std::size_t size = 30, const char* rules = "none") {
    return {.clean = {.rules = RuleSet::parse(rules)}, .chunk = {Strategy::Paragraph, Unit::Chars, size, {}, {}}};
}

Result resultOf(const string& text, const Recipe& recipe = byParagraph()) {
    return Pipeline(Source{"tools.txt", text, {}}).run(recipe);
}

string exported(const Result& result, const ExportOptions& options, const RecordOptions& records = {}) {
    string bytes;
    exportChunks(result, records, options, [&](std::string_view more) { bytes += more; });
    return bytes;
}

/// The cells of a column of an exported CSV.
QStringList column(const string& csv, const string& name) {
    const std::vector<CsvRow> rows = parseCsv(csv.substr(3));
    const auto at = std::ranges::find(rows[0].cells, name) - rows[0].cells.begin();
    QStringList cells;
    for (const CsvRow& row : std::span(rows).subspan(1))
        cells << q(row.cells.at(at));
    return cells;
}

/// The CSV with `cells` typed into the verdict, note and reviewer columns of the row whose text ends so.
string filledIn(string csv, const string& ending, const string& cells) {
    return csv.replace(csv.find(ending + "\",,,") + ending.size() + 2, 2, cells);
}

Result excluding(std::size_t chunk, const Result& result) {
    Review review;
    judge(review, result, chunk, "Ana", Judgement::Exclude, "");
    return reviewed(result, review);
}

struct Run {
    int status;
    string out;
    QString err;
};

Run cli(const Scratch& folder, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(q(folder.path().string()));
    process.start(q(program("chunkscope-cli").string()), arguments);
    process.waitForFinished(120000);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(), process.readAllStandardError()};
}

std::set<string> namesIn(const fs::path& folder) {
    std::set<string> names;
    for (const auto& entry : fs::directory_iterator(folder))
        names.insert(entry.path().filename().string());
    return names;
}

} // namespace

class ExportsTest : public QObject {
    Q_OBJECT

private slots:
    void anyTextComesBackFromItsCellAndIsNoFormula() {
        std::mt19937 random(7);
        std::vector<string> texts{"=1+1", "+1",  "- item", "@A1", "\t=1", " =1",  "\n=1",
                                  "'=1",  "''-", "＝1",    "1/2", "007",  "'tis", "a,\"b\";\r\nc"};
        for (int i = 0; i < 200; ++i)
            texts.push_back(randomText(random, 8) + "x");
        const Result result = resultOf("Saws.");
        for (const char separator : {',', ';', '\t'})
            for (const string& text : texts) {
                const RecordOptions records{.docId = text, .fields = {"doc_id"}};
                const QString cell = column(exported(result, {ExportFormat::Csv, separator}, records), "doc_id")[0];
                QVERIFY2(!QString("=+-@＝").contains(cell.trimmed()[0]) && cell != "1/2", qPrintable(cell));
                QCOMPARE(q(unguardedCell(cell.toStdString())), q(text));
            }
    }

    void csvHasEveryFieldAndColumnsToFillIn() {
        const Result result = resultOf(tools);
        const string csv = exported(result, {ExportFormat::Csv}, {"=doc", {{"team", "yard"}}});
        QVERIFY(csv.starts_with("\uFEFFdoc_id,index,text,verdict,note,reviewer,") && csv.ends_with("\r\n"));
        const auto record = nlohmann::json::parse(q(exported(result, {})).split('\n')[0].toStdString());
        for (const auto& field : record.items())
            QCOMPARE(column(csv, field.key()).size(), 4);
        QCOMPARE(column(csv, "doc_id")[0], "'=doc");
        QCOMPARE(column(csv, "char_start"), QStringList({"0", "27", "51", "74"}));
        QCOMPARE(column(csv, "metadata")[3], R"({"team":"yard"})");
        QVERIFY(exported(result, {ExportFormat::Csv, ';'}, {.fields = {"index"}})
                    .starts_with("\uFEFFindex;verdict;note;reviewer;place\r\n0;;;;p"));
    }

    void aCellPastExcelsLimitIsShortenedInTheOpen() {
        for (const std::size_t letters : {32765, 32766}) {
            string csv;
            const auto summary = exportChunks(resultOf(string(letters, 'a') + "😀", byParagraph(40000)), {},
                                              {ExportFormat::Csv}, [&](std::string_view more) { csv += more; });
            QCOMPARE(column(csv, "text")[0].size(), 32767);
            QCOMPARE(column(csv, "text")[0].endsWith("…"), letters == 32766);
            QCOMPARE(summary.warnings.size(), letters - 32765);
        }
    }

    void markdownKeepsTextAsText() {
        const Result result = resultOf("````\n# Not a heading\n```\n\n<b>bold</b> | a |", byParagraph(26));
        const string markdown = exported(result, {ExportFormat::Markdown}, {"[a](b)\n# <i>"});
        QVERIFY(markdown.find("- Document: \\[a\\](b) \\# \\<i>\n") != string::npos);
        const Document document = readDocument({"out.md", markdown, {}}, {});
        QStringList headings;
        QStringList code;
        for (const Block& block : document.blocks)
            if (block.kind == BlockKind::Heading || block.kind == BlockKind::Code)
                (block.kind == BlockKind::Code ? code : headings) << q(block.span.of(document.text));
        QCOMPARE(headings.mid(1), QStringList({"## Chunk 0", "## Chunk 1"}));
        QCOMPARE(code,
                 QStringList({"`````text\n````\n# Not a heading\n```\n`````", "```text\n<b>bold</b> | a |\n```"}));
    }

    void everyFormatLeavesOutWhatIsExcludedOrMasked() {
        Recipe recipe = byParagraph(30, "pii");
        recipe.clean.maskNames = {"Quillfeather"};
        recipe.retrieval.endpoint = "http://127.0.0.1:9/v1?for=Quillfeather";
        recipe.dedupe.mode = Dedupe::Exact;
        const Result result = excluding(1, resultOf(tools + "\n\nSaws are lent for a week.\n\nQuillfeather", recipe));
        for (const ExportFormatInfo& info : allExportFormats()) {
            QString all;
            const auto summary = exportChunks(result, {}, {info.format}, [&](std::string_view b) { all += q(b); });
            QVERIFY(!all.contains("Drills") && !all.contains("Quillfeather"));
            QCOMPARE(all.count("Saws are"), 1);
            QCOMPARE(q(summary.remarks()), QStringList({"tools.txt: Left out 1 chunk that a reviewer excluded.",
                                                        "Left out 1 duplicate chunk."}));
            const bool forPeople = info.format == ExportFormat::Markdown || info.format == ExportFormat::Html;
            QCOMPARE(all.contains("Left out 1 chunk that a reviewer excluded."), forPeople);
        }
    }

    void aSampleFollowsItsSeedAndFavoursNoChunk() {
        const Result result = resultOf(tools);
        const auto drawn = [&](std::size_t size, std::uint64_t seed) {
            return column(exported(result, {ExportFormat::Csv, ',', size, seed}, {.fields = {"index"}}), "index");
        };
        QStringList all;
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            const QStringList sample = drawn(2, seed);
            QVERIFY(sample.size() == 2 && sample[0] < sample[1] && sample == drawn(2, seed));
            all += sample;
        }
        for (const char* index : {"0", "1", "2", "3"})
            QVERIFY(all.count(index) > 75 && all.count(index) < 125);
        QCOMPARE(drawn(9, 1).size(), 4);
    }

    void aFilledInSheetComesBack_data() {
        QTest::addColumn<QByteArray>("bytes");
        const string csv = exported(resultOf(tools), {ExportFormat::Csv});
        const QString sheet =
            q(filledIn(filledIn(csv, "week.", " Accepted ,,Zoë"), "deposit.", "flag,\"How\nmuch?\","));
        const QString bare = QString(sheet).remove(QChar(0xFEFF));
        QTest::newRow("as exported") << "\xEF\xBB\xBF" + bare.toUtf8();
        QTest::newRow("semicolons, LF") << QString(bare).replace(',', ';').remove('\r').toUtf8();
        QTest::newRow("title above") << QString("Our review,,\r\n\r\n" + bare).replace("verdict", "Verdict").toUtf8();
        const QString tabs = QChar(0xFEFF) + QString(bare).replace(',', '\t');
        QTest::newRow("Unicode text") << QByteArray(reinterpret_cast<const char*>(tabs.utf16()), 2 * tabs.size());
        const QStringList places = column(csv, "place");
        QTest::newRow("sorted, and the other columns deleted")
            << QString("note,place,verdict,reviewer\n\"How\nmuch?\",%1,flag\n,%2,accept,Zoë\n")
                   .arg(places[1], places[0])
                   .toUtf8();
        QTest::newRow("format 1, CSV") << QByteArray::fromStdString(readFile(dataFile("exports/review-1.csv")));
        QTest::newRow("format 1, page") << QByteArray::fromStdString(readFile(dataFile("exports/review-1.json")));
    }

    void aFilledInSheetComesBack() {
        QFETCH(QByteArray, bytes);
        const Scratch folder;
        Project project = projectOf(folder.write("tools.txt", "A new first paragraph.\n\n" + tools), byParagraph());
        const auto verdicts = readReturnedReview(folder.write("back", bytes.toStdString()));
        QCOMPARE(q(importVerdicts(project, verdicts).text()), "Imported 2 verdicts.");
        QCOMPARE(q(importVerdicts(project, verdicts).text()), "Imported 0 verdicts; 2 were here already.");
        QCOMPARE(column(exported(runDocument(project, project.documents[0]), {ExportFormat::Csv}), "review"),
                 QStringList({"", "Zoë: accept", "Zoë: flag – How\nmuch?", "", ""}));
    }

    void aBadReviewSaysWhy_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* bytes, const char* words) {
            QTest::newRow(words) << QByteArray(bytes) << words;
        };
        row("text,verdict\na,accept\nb,maybe", "Row 3 (line 3): \"maybe\" is not a verdict");
        row("text,verdict\na,no\nb,OK.\nc,eh",
            "2 verdicts cannot be read.\nRow 2 (line 2): \"no\" is not a verdict.\nRow 4");
        row("place,verdict\np1.zz,flag", "Row 2 (line 2): A \"place\"");
        row("index,verdict\n0,flag", "neither a \"place\" nor a \"text\"");
        row("text,verdict\ncaf\xE9,flag", "CSV UTF-8");
        row("PK\3\4", "workbook");
        row("", "no \"verdict\" column");
        row(R"({"format": 1, "size": 512})", "This is not a review");
        row(R"({"kind": "chunkscope-review", "format": 1, "verdicts": [)", "not whole");
        row(R"({"kind": "chunkscope-review", "format": 2})", "newer Chunkscope");
    }

    void aBadReviewSaysWhy() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, words);
        const Scratch folder;
        const auto error = errorOf([&] { readReturnedReview(folder.write("back.csv", bytes.toStdString())); });
        QVERIFY(error && error->file().ends_with("back.csv"));
        QVERIFY2(q(error->what()).contains(words), error->what());
    }

    void theReviewSheetHasFewColumnsAndComesBack() {
        const Scratch folder;
        const string sheet = exported(resultOf(tools), {ExportFormat::Sheet});
        QVERIFY(sheet.starts_with(
            "\uFEFFdoc_id,page,section,text,verdict (accept / flag / exclude),note,reviewer,place\r\n"));
        const auto file = folder.write("back.csv", filledIn(filledIn(sheet, "week.", "Yes,,Ana"), "free.", "ok,,"));
        const std::vector<ReturnedVerdict> verdicts = readReturnedReview(file);
        QCOMPARE(verdicts.size(), 2U);
        for (const ReturnedVerdict& returned : verdicts)
            QVERIFY(returned.docId == "tools.txt" && returned.verdict.judgement == Judgement::Accept);
        QVERIFY(ownKindOf(file) == OwnKind::Export);
    }

    void verdictsFindTheirDocumentByIdHashOrName() {
        Project project{.documents = {{"a/x.txt"}, {"b/x.txt", {}, "hash"}, {"b/y.txt"}}};
        const Verdict verdict{anchorOfQuote(tools), Judgement::Flag, "", "Ana"};
        const ImportSummary summary = importVerdicts(
            project,
            {{"a/x.txt", "", verdict}, {"old", "hash", verdict}, {"y.txt", "", verdict}, {"x.txt", "", verdict}});
        for (const ProjectDocument& document : project.documents)
            QCOMPARE(document.review.verdicts.size(), 1U);
        QVERIFY(
            summary.text().ends_with("Passed over 1 verdict for 1 document that the project does not have: x.txt."));
    }

    void twoReviewersOfAProjectStandSideBySideAfterRetuning() {
        const Scratch folder;
        Project project = projectOf(folder.write("tools.txt", tools), byParagraph());
        project.documents[0].options.metadata = {{"team", "yard"}, {"access", "all"}};
        saveProject(project, folder.path() / "p.chunkscope");
        QCOMPARE(cli(folder, {"chunk", "p.chunkscope", "-o", "out.CSV"}).status, 0);
        const string csv = readFile(folder.path() / "out.CSV");
        folder.write("ana.csv", filledIn(filledIn(csv, "week.", "accept,,Ana"), "free.", "exclude,,"));
        folder.write("ben.csv", filledIn(csv, "week.", "flag,Too short,"));

        const Run nameless = cli(folder, {"import", "p.chunkscope", "ana.csv", "ben.csv"});
        QVERIFY(nameless.status == 1 && nameless.err.contains("ben.csv") && nameless.err.contains("--reviewer"));
        QCOMPARE(cli(folder, {"import", "p.chunkscope", "ana.csv", "ben.csv", "--reviewer", "Ben"}).err,
                 "Imported 3 verdicts.\n");

        const Run run =
            cli(folder, {"chunk", "p.chunkscope", "--format", "csv", "--size", "50", "--meta", "team=desk"});
        QCOMPARE(column(run.out, "review"), QStringList{"Ana: accept (stale)\nBen: flag (stale) – Too short"});
        QCOMPARE(column(run.out, "metadata")[0], R"({"access":"all","team":"desk"})");
        QVERIFY(run.err.contains("Left out 1 chunk that a reviewer excluded."));
    }

    void aCorpusIsOneFileWithoutItsDuplicates() {
        const Scratch folder;
        folder.write("in/a.txt", "Saws are lent for a week.");
        folder.write("in/bad.txt", "caf\xE9");
        folder.write("in/sub/b.txt", "Saws are lent for a week.");
        folder.write("in/sub/c.txt", "Drills need a deposit.");
        for (int round = 0; round < 2; ++round) {
            const Run run = cli(folder, {"chunk", "in", "-o", "in/all.csv", "--dedupe", "exact"});
            QVERIFY(run.status == 1 && run.err.contains("bad.txt: failed") && run.err.contains("1 duplicate"));
            QCOMPARE(column(readFile(folder.path() / "in/all.csv"), "doc_id"), QStringList({"a.txt", "sub/c.txt"}));
        }
    }

    void aFolderOfPagesReplacesOnlyItsOwnAndOnlyWhenWhole() {
        const Scratch folder;
        const fs::path pages = folder.path() / "pages";
        const auto write = [&](const std::vector<string>& ids, bool finish) {
            CorpusExport corpus(pages, "Yard", byParagraph(), {ExportFormat::Html});
            for (const string& id : ids)
                corpus.add(resultOf(tools), {id});
            if (finish)
                corpus.finish();
        };
        write({"a"}, false);
        QVERIFY(!fs::exists(pages));
        write({"../a.txt", "A.txt", "a.txt", "门", "index"}, true);
        QCOMPARE(namesIn(pages).size(), 6U);
        folder.write("pages/mine.page.html", "kept");
        const auto before = namesIn(pages);
        write({"b"}, false);
        QVERIFY(namesIn(pages) == before);
        write({"b"}, true);
        QVERIFY(namesIn(pages).size() == 3 && namesIn(pages).contains("mine.page.html"));
        folder.write("pages/index.html", "A site");
        QVERIFY(errorOf([&] { write({"b"}, true); }));
        QCOMPARE(q(readFile(pages / "index.html")), "A site");
    }

    void wrongOptionsAreRefusedBeforeAnythingIsWritten() {
        const Scratch folder;
        folder.write("a.md", tools);
        const std::vector<std::pair<QString, QString>> cases{{"a.md --format xml", "jsonl, csv, md, html"},
                                                             {"a.md -o a.md", "would replace this file"},
                                                             {"a.md -o a.html --pictures --clean pii", "personal data"},
                                                             {"a.md -o a.csv --pictures", "Only the review page"},
                                                             {"a.md -o a.html --fields text", "--fields"},
                                                             {"a.md -o a.csv --csv-separator ab", "no separator"},
                                                             {"a.md --sample 0", "--sample"},
                                                             {"a.md --message Hello", "Only the review page"},
                                                             {". --doc-id x", "--doc-id"}};
        for (const auto& [line, words] : cases) {
            const Run run = cli(folder, ("chunk " + line).split(' '));
            QVERIFY2(run.status == 2 && run.out.empty() && run.err.contains(words), qPrintable(line + ": " + run.err));
        }
        QCOMPARE(namesIn(folder.path()).size(), 1U);
        QCOMPARE(q(readFile(folder.path() / "a.md")), q(tools));
    }
};

QTEST_GUILESS_MAIN(ExportsTest)
#include "test.moc"
