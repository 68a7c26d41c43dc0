#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

#include <QProcess>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

using namespace chunkscope;
using nlohmann::json;
using test::Finished;
using test::q;
using test::runCli;

namespace {

std::vector<json> jsonLines(const QString& text) {
    std::vector<json> values;
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts))
        values.push_back(json::parse(line.toStdString()));
    return values;
}

QStringList listed(const json& object, const char* key) {
    return q(object.value(key, std::vector<std::string>()));
}

const QStringList wordWindows{"--strategy", "window", "--unit", "words", "--size", "4", "--overlap", "2"};

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void examplesGiveTheirKnownResults_data() {
        QTest::addColumn<QString>("line");
        for (const json& example : jsonLines(q(readFile(test::dataFile("examples/expected.jsonl")))))
            QTest::newRow((example.value("file", "") + ": " + example.value("why", "")).c_str()) << q(example.dump());
    }

    void examplesGiveTheirKnownResults() {
        QFETCH(QString, line);
        const json example = json::parse(line.toStdString());
        const auto file = test::dataFile("examples") / example.value("file", "");
        const Finished run =
            runCli(QStringList{q(example.value("command", "")), q(file.string())} + listed(example, "options"));

        QCOMPARE(run.status, example.value("exit", 0));
        if (example.contains("stdout"))
            QCOMPARE(run.out.trimmed(), q(example.value("stdout", "")));
        for (const QString& part : listed(example, "stderr_has"))
            QVERIFY2(run.err.contains(part), qPrintable(run.err));
        for (const QString& part : listed(example, "once"))
            QVERIFY2(run.out.count(part) == 1, qPrintable(run.out));
        for (const QString& part : listed(example, "never"))
            QVERIFY2(!run.out.contains(part), qPrintable(run.out));
        for (const QString& pattern : listed(example, "matches"))
            QVERIFY2(run.out.contains(QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption)),
                     qPrintable(run.out));
        if (example.contains("lines"))
            QCOMPARE(run.out.count('\n'), example["lines"].get<int>());
        const json fields = example.value("fields", json::object());
        for (const auto& [field, expected] : fields.items()) {
            json values = json::array();
            for (const json& record : jsonLines(run.out))
                values.push_back(record[field]);
            QCOMPARE(q(values.dump()), q(expected.dump()));
        }
    }

    void chunkReadsStandardInputAndWritesTheFieldsAskedFor() {
        const Finished run =
            runCli({"chunk", "-", "--doc-id", "memo", "--meta", "team=a=b", "--fields", "doc_id,text,metadata"}, "Hi.");
        QCOMPARE(run.out, "{\"doc_id\":\"memo\",\"text\":\"Hi.\",\"metadata\":{\"team\":\"a=b\"}}\n");
    }

    void theTimeOfARecordHonoursSourceDateEpoch() {
        qputenv("SOURCE_DATE_EPOCH", "86400");
        const Finished run = runCli({"chunk", "-", "--fields", "ingested_at"}, "Hi.");
        qunsetenv("SOURCE_DATE_EPOCH");
        QCOMPARE(run.out, "{\"ingested_at\":\"1970-01-02T00:00:00Z\"}\n");
    }

    void optionsOverrideTheRecipe() {
        const test::Scratch folder;
        const auto recipe = folder.write("r.json", R"({"format": 1, "unit": "words", "size": 9})");
        const Finished run = runCli({"chunk", "-", "--size", "7", "--recipe", q(recipe.string())}, "Hi.");
        QVERIFY(run.out.contains(R"("unit":"words","max_size":7)"));
    }

    void aFailedRunLeavesTheOutputFileAlone() {
        const test::Scratch folder;
        const auto out = folder.write("out.jsonl", "earlier");
        QCOMPARE(runCli({"chunk", "-", "-o", q(out.string())}, "bad \xFF byte").status, 1);
        QCOMPARE(q(readFile(out)), "earlier");
    }

    void cleanAddsNoNewlineAndTokensGivesIds() {
        QCOMPARE(runCli({"clean", "-"}, "a  b").out, "a b");
        QCOMPARE(runCli({"tokens", "-", "--ids"}, "hello world").out, "[15339,1917]\n");
    }

    void anEstimateIsLabelled() {
        const Finished run = runCli({"tokens", "-", "--tokenizer", "estimate-words"}, "a b c d e f g h i j");
        QCOMPARE(run.out, "13\n");
        QVERIFY(run.err.contains("estimate"));
    }

    void theReportHasTheStatisticsAndWhatOverlapAdds() {
        const Finished run = runCli(QStringList{"report", "-", "--json"} + wordWindows, "a b c d e f g");
        const json statistics = json::parse(run.out.toStdString())["total"]["statistics"];
        const json expected{{"chunks", 3},         {"min", 3},
                            {"median", 4},         {"max", 4},
                            {"words", 7},          {"overlap_chunks", 1},
                            {"overlap_tokens", 4}, {"word_occurrences", 11}};
        for (const auto& [name, value] : expected.items())
            QVERIFY2(statistics[name] == value, name.c_str());
    }

    void failOnMakesTheReportAGate() {
        QCOMPARE(runCli(QStringList{"report", "-", "--fail-on", "over-size"} + wordWindows, "a b c d e").status, 0);
        QCOMPARE(runCli(QStringList{"report", "-", "--fail-on", "mid-sentence"} + wordWindows, "a b c d e").status, 1);
    }

    void aReportOnAFolderGoesOnPastAFailedFile() {
        const test::Scratch folder;
        folder.write("a.txt", "bad \xFF byte");
        folder.write("b.txt", "");
        folder.write("c.txt", "Fine.");
        const Finished run = runCli({"report", q(folder.path().string()), "--json"});
        QCOMPARE(run.status, 1);
        const json report = json::parse(run.out.toStdString());
        QStringList statuses;
        for (const json& document : report["documents"])
            statuses << q(document.value("status", ""));
        QCOMPARE(statuses, QStringList({"failed", "empty", "ready"}));
    }

    void aFileNameCannotDriveTheTerminal() {
        const Finished run = runCli({"chunk", "missing\x1B[2J.txt"});
        QCOMPARE(run.status, 1);
        QVERIFY(run.err.contains("missing") && !run.err.contains('\x1B'));
    }

    void aWrongWordIsNamedWithTheNearest_data() {
        QTest::addColumn<QString>("words");
        const auto row = [](const char* line, const char* words) { QTest::newRow(line) << words; };
        row("chunk - --sise 3", "chunk has no option \"--sise\". Did you mean --size?");
        row("chunk --chunk_overlap=3 -", "Did you mean --overlap?");
        row("chunk - -overlap 3", "no option \"-overlap\". Did you mean --overlap?");
        row("chunk - --json", "It belongs to report, ");
        row("chunk - --xyzzy", "\"chunkscope-cli chunk --help\" lists");
        row("chunk - --strategy sentences", "Did you mean sentence?");
        row("chunk - --size", "--size needs a value");
        row("chunk my file.txt", "what to do with \"file.txt\"");
        row("chunk", "chunk needs FILE");
        row("chnuk -", "There is no command \"chnuk\". Did you mean chunk?");
        row("--size 3 chunk -", "A command must come first");
    }

    void aWrongWordIsNamedWithTheNearest() {
        QFETCH(const QString, words);
        const Finished run = runCli(QString(QTest::currentDataTag()).split(' '));
        QVERIFY2(run.status == 2 && run.err.contains(words), qPrintable(run.err));
    }

    void aClosedPipeIsNotAFullDisk() {
        const Finished run = test::run(
            "sh", {"-c", "trap '' PIPE; \"$0\" chunk - --size 4 | true", q(test::program("chunkscope-cli").string())},
            QByteArray("Saws are lent. ").repeated(2000));
        QVERIFY2(run.err.contains("closed the pipe") && !run.err.contains("disk"), qPrintable(run.err));
    }

    void recipeValuesMayHaveSpacesAndDecimalPoints() {
        const test::Scratch folder;
        const auto recipe = folder.write("r.json", R"({"format": 1.0, "unit": " words ", "size": 20.0,
            "overlap": " 10 % ", "tokenizer": "o200k_base\u00a0", "clean": " standard , pii ", "embedder": " none "})");
        const Finished run = runCli({"chunk", "-", "--recipe", q(recipe.string())}, "Hi.");
        QVERIFY2(run.out.contains(R"("unit":"words","max_size":20,"overlap":2,"tokenizer":"o200k_base")"),
                 qPrintable(run.err));
    }

    void everyCommandTakesAProjectWithItsSettings() {
        const test::Scratch folder;
        folder.write("a.md", "One two three four five six.");
        folder.write("old/b.TXT", "Caf\xE9 seven eight nine.");
        folder.write("old/c.txt", "Left out.");
        folder.write("old/d.txt", "Ten eleven twelve.");
        folder.write("questions.jsonl", R"({"question": "Which?", "evidence": ["One"]})");
        const QString project = q(folder
                                      .write("kb.chunkscope", R"({"format": 1.0, "folder": ".", "whole-folder": true,
            "recipe": {"format": 1, "unit": "words", "size": 4, "overlap": 0, "strategy": "window",
                       "overrides": [{"files": "*.txt", "encoding": "latin1"}, {"files": "old", "size": 2}]},
            "documents": [{"doc_id": "old/c.txt", "left-out": true},
                          {"doc_id": "old/d.txt", "settings": {"size": "3"}}]})")
                                      .string());
        const Finished chunk = runCli({"chunk", project});
        QStringList texts;
        for (const json& record : jsonLines(chunk.out))
            texts << q(record.value("text", ""));
        QCOMPARE(texts,
                 QStringList({"One two three four", "five six.", "Café seven", "eight nine.", "Ten eleven twelve."}));
        QVERIFY2(chunk.err.contains("questions.jsonl (a question file). The project leaves out 1"),
                 qPrintable(chunk.err));

        const test::Scratch out;
        QCOMPARE(runCli({"batch", project, "-o", q(out.path().string())}).status, 0);
        const auto idsIn = [](const QString& lines) {
            json ids;
            for (const json& record : jsonLines(lines))
                ids.push_back(record["id"]);
            return q(ids.dump());
        };
        QCOMPARE(idsIn(q(readFile(out.path() / "current/chunks.jsonl"))), idsIn(chunk.out));
        const json manifest = json::parse(readFile(out.path() / "current/manifest.json"));
        QCOMPARE(q(manifest["documents"][1]["settings"].dump()), R"({"encoding":"latin1","size":"2"})");

        const json report = json::parse(runCli({"report", project, "--json"}).out.toStdString());
        QVERIFY(report["documents"].size() == 3 && report["total"]["statistics"]["chunks"] == 5);
        QCOMPARE(runCli({"clean", project, "--doc-id", "old/b.TXT"}).out, "Café seven eight nine.");
        QVERIFY(runCli({"tokens", project}).err.contains("Name one with --doc-id"));
        QCOMPARE(runCli({"clean", q((folder.path() / "old/b.TXT").string()), "--recipe", project}).status, 0);
        QVERIFY(runCli({"chunk", "-", "--overrides", R"([{"files": "*", "top-k": 2}])"}).err.contains("same for all"));
    }

    void wrongOptionsExitWith2() {
        for (const QStringList& wrong : {QStringList{"--size", "big"},
                                         {"--sise", "3"},
                                         {"--clean", "spotless"},
                                         {"--fields", "colour"},
                                         {"--meta", "alone"}}) {
            const Finished run = runCli(QStringList{"chunk", "-"} + wrong, "Hi.");
            QCOMPARE(run.status, 2);
            QVERIFY(run.out.isEmpty() && !run.err.isEmpty());
        }
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "test.moc"
