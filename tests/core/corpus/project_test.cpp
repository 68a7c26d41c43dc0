#include "core/base/sha256.h"
#include "core/corpus/project/project.h"
#include "core/review/manual_cuts.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/reviewed_texts.h"

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheSampleOfFormat1() {
        Project project = loadProject(dataFile("project/format1.chunkscope"));
        QCOMPARE(project.recipe.chunk.size, 48);
        QCOMPARE(q(project.questions.at(0).question), "How long is a loan?");
        const ProjectDocument& document = project.documents.at(0);
        QCOMPARE(q(document.options.metadata.at("access")), "members");
        const std::string text = readFile(document.path);
        QCOMPARE(document.sha256, sha256(text));
        // The second text makes it go by the stored hashes, not by the offsets.
        for (const std::string& version : {text, "\n\n" + text}) {
            const Result result = run(version, document.review, project.recipe);
            QCOMPARE(result.review->stale + result.review->lost, 0);
            QCOMPARE(result.chunks().size(), 5);
            QVERIFY(result.chunks()[1].manual);
            QCOMPARE(Records(result).at(0).review, (std::vector<RecordVerdict>{{"flag", "Say who renews.", "first"}}));
            QVERIFY(result.isExcluded(4));
        }
    }

    void aProjectMovesWithItsFolder() {
        const Scratch scratch;
        scratch.write("a/docs/one.md", textOf(paragraphs(3)));
        scratch.write("a/docs/sub/t\xFFo.txt", "caf\xE9");
        scratch.write("a/docs/sub/t\xFEo.txt", "tea");
        Project project = projectOf(scratch.path() / "a/docs/", inWords());
        project.documents[0].review = verdictOn(runDocument(project, project.documents[0]), 1);
        project.documents[2].options = {.encoding = "windows-1252", .password = "sesame", .metadata = {{"k", "v"}}};
        project.questions.push_back({.question = "Why?", .evidence = {"saw"}, .docId = "one.md"});
        saveProject(project, scratch.path() / "a/p.chunkscope");
        fs::rename(scratch.path() / "a", scratch.path() / "b");

        const std::string json = readFile(scratch.path() / "b/p.chunkscope");
        QVERIFY(!contains(json, "sesame") && !contains(json, scratch.path().string()));
        scratch.write("b/p.chunkscope", "\xEF\xBB\xBF" + replaced(json, "\n", "\r\n"));
        const Project loaded = loadProject(scratch.path() / "b/p.chunkscope");
        QCOMPARE(loaded.recipe, project.recipe);
        QCOMPARE(loaded.questions, project.questions);
        QCOMPARE(loaded.documents[0].review, project.documents[0].review);
        QCOMPARE(q(runDocument(loaded, loaded.documents[2]).text()), "café");
    }

    void followsRenamesAndKeepsWorkOnMissingFiles() {
        const Scratch scratch;
        for (const char* name : {"gone.md", "judged.md", "renamed.md"})
            scratch.write(name, name + textOf(paragraphs(2)));
        scratch.write("other.chunkscope", "{}");
        Project project = projectOf(scratch.path(), inWords());
        for (ProjectDocument& document : project.documents) {
            document.sha256 = sha256(readFile(document.path));
            if (document.id != "gone.md")
                document.review = verdictOn(runDocument(project, document), 0);
        }
        fs::remove(scratch.path() / "gone.md");
        fs::remove(scratch.path() / "judged.md");
        fs::rename(scratch.path() / "renamed.md", scratch.path() / "a.md");
        scratch.write("new.md", "New.");
        scratch.write("a.chunks.jsonl", "{}");
        refreshDocuments(project);
        QStringList listed;
        for (const ProjectDocument& document : project.documents)
            listed << q(document.id) + ' ' + QString::number(document.review.verdicts.size());
        QCOMPARE(listed, (QStringList{"a.md 1", "judged.md 1", "new.md 0"}));
    }

    void refusesANewerFormatAndLeavesItAlone() {
        const Scratch scratch;
        const std::string json = R"({"format": 2, "documents": "elsewhere"})";
        const fs::path file = scratch.write("p.chunkscope", json);
        QVERIFY(contains(errorOf([&] { loadProject(file); })->what(), "p.chunkscope: The project has format 2"));
        QCOMPARE(errorOf([&] { saveProject({}, file); })->code(), ErrorCode::Unsupported);
        QCOMPARE(readFile(file), json);
    }

    void namesWhatIsDamaged_data() {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << ""
                               << "line 1, column 1";
        QTest::newRow("a recipe") << R"({"format": 1, "size": 5})"
                                  << "no \"documents\"";
        QTest::newRow("no format") << "[]"
                                   << "\"format\"";
        QTest::newRow("deep") << QString(100000, '[') << "too deeply";
        QTest::newRow("type") << R"({"format": 1, "documents": [{"doc_id": 5}]})"
                              << "\"doc_id\" is of the type";
        QTest::newRow("twice") << R"({"format": 1, "documents": [{"doc_id": "a"}, {"doc_id": "a"}]})"
                               << "a twice";
        QTest::newRow("verdict") << R"({"format": 1, "documents": [{"doc_id": "a", "verdicts": [{"verdict": "x"}]}]})"
                                 << "document a";
        QTest::newRow("option") << R"({"format": 1, "documents": [], "recipe": {"format": 1, "size": 0}})"
                                << "size";
    }

    void namesWhatIsDamaged() {
        QFETCH(QString, json);
        QFETCH(QString, cause);
        const Scratch scratch;
        const auto error = errorOf([&] { loadProject(scratch.write("p.chunkscope", json.toStdString())); });
        QCOMPARE(error->code(), ErrorCode::Damaged);
        QVERIFY2(q(error->what()).contains(cause) && !error->file().empty(), error->what());
    }

    void maskedValuesNeverGetIntoAProject() {
        const Scratch scratch;
        const std::string sentence = "Write to Dr. Quillon Varga at q.varga@example.org, or call 555 0100 992.";
        Project project = projectOf(scratch.write("a.md", sentence + "\n\n" + textOf(paragraphs(3))), inWords());
        ProjectDocument& document = project.documents[0];
        const Result open = runDocument(project, document);
        judge(document.review, open, 0, "first", Judgement::Flag, "Is 555 0100 992 still right? Varga has left.");
        document.review.cuts.push_back(*splitAt(open, sentence.find("Varga")));
        project.questions.push_back(questionFromJson(
            R"({"question": "Who is Varga?", "evidence": ["q.varga@example.org"], "answer": {"to": "555 0100 992"}})"));

        project.recipe = withSettings(project.recipe, {{"clean", "standard,pii"}});
        const Result masked = runDocument(project, document);
        QVERIFY2(masked.text().starts_with("Write to Dr. [PERSON] at [EMAIL], or call [PHONE]."),
                 masked.text().c_str());
        judge(document.review, masked, 0, "second", Judgement::Accept, "");
        saveProject(project, scratch.path() / "p.chunkscope");
        const std::string json = readFile(scratch.path() / "p.chunkscope");
        for (const char* value : {"Quillon", "Varga", "varga", "0100 992"})
            QVERIFY2(!contains(json, value) && !contains(exported(masked), value), value);
        QVERIFY(contains(json, "Is [PHONE] still right? [PERSON] has left.") &&
                contains(json, "\"quote\": \"Write to"));
        const Project loaded = loadProject(scratch.path() / "p.chunkscope");
        QCOMPARE(runDocument(loaded, loaded.documents[0]).review->lost, 0);
    }

    void savesPinnedRecipesWithoutTheNamesToMask() {
        const Scratch scratch;
        const fs::path file = scratch.path() / "p.chunkscope";
        const Settings masking{{"clean", "standard,pii"}, {"mask-names", R"(["Zorblatt"])"}};
        Project project = projectOf(scratch.write("a.md", "Text."), inWords(40, masking));
        saveProject(project, file);
        QVERIFY(!contains(readFile(file), "compare") && loadProject(file).pinned == PinnedRecipes());
        project.pinned = {inWords(20, masking), inWords(80, masking)};
        saveProject(project, file);
        QVERIFY(!contains(readFile(file), "Zorblatt"));
        QVERIFY(loadProject(file).pinned == project.pinned);
    }

    void keepsTheNamesToMaskOutOfTheProject() {
        const Scratch scratch;
        const fs::path file = scratch.path() / "p.chunkscope";
        const Recipe recipe = inWords(40, {{"clean", "standard,pii"}, {"mask-names", R"(["Zorblatt"])"}});
        saveProject(projectOf(scratch.write("a.md", "Text."), recipe), file);
        QVERIFY(!contains(readFile(file), "Zorblatt"));
        QCOMPARE(fs::status(namesFile(file)).permissions(), fs::perms::owner_read | fs::perms::owner_write);
        QCOMPARE(loadProject(file).recipe, recipe);
        fs::remove(namesFile(file));
        QVERIFY(contains(errorOf([&] { loadProject(file); })->what(), ".p.chunkscope.names"));
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "test.moc"
