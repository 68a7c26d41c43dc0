#include "core/corpus/project/input.h"
#include "core/export/exports.h"
#include "core/export/plain_message.h"
#include "core/export/report/report.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

namespace {

QStringList idsOf(const Input& input) {
    QStringList ids;
    for (const ProjectDocument* document : input.documents())
        ids << q(document->id);
    return ids;
}

std::string exported(ExportFormat format, const RecordOptions& records = {}) {
    std::string bytes;
    exportChunks(chunked("# Tools\n\nSaws are lent.", {}), records, {format}, [&](auto part) { bytes += part; });
    return bytes;
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private slots:
    void ourOwnFilesAreKnownByTheirContent() {
        const Scratch scratch;
        scratch.write("tools.md", "Saws are lent.");
        saveProject(projectOf(scratch.path(), {}), scratch.path() / "a.bak");
        scratch.write("b.txt", "\uFEFF" + recipeToJson({}));
        scratch.write("c.json", R"({"size": 64, "format": 1.0})");
        scratch.write("d.jsonl",
                      "\n{\"question\": \"" + std::string(20'000, 'w') + "\", \"evidence\": [\"Saws\"]}\n{}");
        scratch.write("e", exported(ExportFormat::JsonLines));
        scratch.write("f.jsonl", exported(ExportFormat::JsonLines, {.fields = {"text", "token_count"}}));
        scratch.write("g.csv", exported(ExportFormat::Csv));
        scratch.write("h.md", exported(ExportFormat::Markdown));
        scratch.write("i.html", exported(ExportFormat::Html));
        scratch.write("j.json", R"({"kind": "chunkscope-review", "format": 1, "verdicts": []})");
        scratch.write("k.json", reportJson({}, {}));
        scratch.write("l.json", readFile(sourceFile("resources/lessons/01-tokens.json")));
        const Input input = openInput(scratch.path());
        QCOMPARE(idsOf(input), QStringList{"tools.md"});
        QVERIFY2(
            q(input.notice())
                .startsWith("Left out 12 files of Chunkscope's own, which are not documents: a.bak (a project), "
                            "b.txt (a recipe), c.json (a recipe), d.jsonl (a question file), e (an export), and 7"),
            input.notice().c_str());
        QCOMPARE(idsOf(openInput(scratch.path() / "a.bak")), QStringList{"tools.md"});
        QVERIFY(q(openInput(scratch.path() / "d.jsonl").notice()).contains("only because it was named"));
    }

    void similarFilesOfOthersAreDocuments() {
        for (const char* text :
             {R"({"question": "Why?", "answer": "Because."})", R"({"id": "1", "text": "Saws"})", "{}", "{ no JSON",
              R"({"format": 1, "size": 3, "colour": "red"})", R"({"claim": "Saws cut.", "evidence": ["Yes"]})",
              R"({"data": {"question": "Why?", "evidence": []}})", "case,verdict,note\n1,guilty,", "# Document: A", "",
              R"(Pages have <meta name="generator" content="Chunkscope review page">.)"})
            QVERIFY2(!ownKindOf("annual.review.html", text), text);
        QVERIFY(!ownKindOf("deep.json", "{\"a\":" + std::string(500'000, '[')));
    }

    void aProjectKeepsItsChoicesAndDropsOwnFilesThatItListed() {
        const Scratch scratch;
        for (const char* name : {"a.md", "b.md", "q.jsonl"})
            scratch.write(name, "Saws.");
        Project project = projectOf(scratch.path(), withSettings({}, {{"clean", "standard,pii"}}));
        project.documents[0].leftOut = true;
        project.documents[1].acceptedProblems = {"one-heading"};
        project.documents[1].options.settings = {{"size", "64"}, {"clean", "web"}};
        project.tuning = R"({"scope":"all"})";
        saveProject(project, scratch.path() / "kb.chunkscope");
        QCOMPARE(loadProject(scratch.path() / "kb.chunkscope"), project);
        scratch.write("q.jsonl", R"({"evidence": ["Saws."]})");
        const Input input = openInput(scratch.path() / "kb.chunkscope");
        QCOMPARE(idsOf(input), QStringList{"b.md"});
        QVERIFY(q(input.notice()).endsWith("The project leaves out 1 document."));
        QCOMPARE(recipeFor(project.recipe, project.documents[1]),
                 withSettings({}, {{"size", "64"}, {"clean", "web,pii"}}));
    }

    void messagesAreRewordedForTheWindow_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("plain");
        QTest::newRow("choice") << "OCR is off. Use --ocr auto to read it."
                                << "OCR is off. Use “OCR: Where needed” to read it.";
        QTest::newRow("with") << "Raise it with --max-pages." << "Raise it with the setting “Page limit”.";
        QTest::newRow("no value") << "Leave --as out, or try --as html."
                                  << "Leave “Read as” out, or try “Read as: HTML”.";
        QTest::newRow("quoted") << "--size cannot be \"--ocr off\"." << "“Size” cannot be \"--ocr off\".";
        QTest::newRow("command line only") << "It hung. Raise --timeout. Or not. Try --jobs 1." << "It hung. Or not.";
        QTest::newRow("file name") << "a --b.txt: Gone -- for good." << "a --b.txt: Gone -- for good.";
    }

    void messagesAreRewordedForTheWindow() {
        QFETCH(const QString, message);
        QTEST(q(plainMessage(message.toStdString())), "plain");
    }
};

QTEST_GUILESS_MAIN(InputTest)
#include "test.moc"
