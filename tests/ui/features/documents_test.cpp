#include "core/platform/files.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"
#include "ui/session/sample.h"

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// The window as it starts without a file.
struct Newcomer : Driver {
    static Recipe sampleRecipe() {
        Recipe recipe;
        setSampleSizes(recipe.chunk);
        return recipe;
    }

    Newcomer() : Driver(sampleRecipe()) {
        session.setSizesAreForSample(true);
        openSample();
    }
};

} // namespace

/// Opening files, folders and projects.
class DocumentsTest : public QObject {
    Q_OBJECT

private slots:

    void theSamplesSizesGiveWayToTheDefaults() {
        const Scratch folder;
        const auto file = folder.write("docs/a.txt", "Saws are lent for a week.");
        folder.write("docs/b.txt", "Drills are lent for a day.");
        for (const auto& path : {file, file.parent_path()}) {
            Newcomer user;
            user.click("rule-pii");
            user.open(folder.path() / "missing.txt");
            QVERIFY(hasSampleSizes(user.session.recipe().chunk));
            user.open(path);
            QVERIFY(user.session.result().recipe.chunk == ChunkOptions() &&
                    user.session.recipe().chunk == ChunkOptions());
            QVERIFY(user.session.recipe().clean.rules.has(Rule::Pii));

            // From now on the same sizes are the user's choice.
            user.session.change("sizes", [](Recipe& recipe) { setSampleSizes(recipe.chunk); });
            user.open(folder.write("c.txt", "Ladders need a van."));
            QVERIFY(hasSampleSizes(user.session.recipe().chunk));
        }
    }

    void sizesThatTheUserChoseStay() {
        const Scratch folder;
        Newcomer user;
        user.enter("size", "200");
        const ChunkOptions chosen = user.session.recipe().chunk;
        user.open(folder.write("a.txt", "Saws are lent for a week."));
        QVERIFY(user.session.recipe().chunk == chosen);
    }

    void leavesOutOurOwnFilesAndSaysSo() {
        const Scratch folder;
        folder.write("a.txt", "Saws are lent for a week.");
        folder.write("b.txt", "Drills are lent for a day.");
        Driver user;
        user.open(folder.path());
        QCOMPARE(user.window.noticeText(), "");
        user.trigger("Save Project As");
        user.chooseFile(folder.path() / "kb.chunkscope");
        user.open(folder.path() / "kb.chunkscope");
        QCOMPARE(user.window.noticeText(), "");

        folder.write("faq.jsonl", R"({"question": "How long?", "evidence": ["for a week"]})");
        saveRecipe({}, folder.path() / "mine.json");
        user.trigger("Rescan Folder");
        QVERIFY(user.window.noticeText().contains("faq.jsonl"));
        user.open(folder.path());
        QCOMPARE(user.session.project().documents().size(), 2U);
        for (const char* name : {"kb.chunkscope", "faq.jsonl", "mine.json"})
            QVERIFY2(user.window.noticeText().contains(name), name);

        user.open(folder.path() / "faq.jsonl");
        QVERIFY(user.window.noticeText().contains("question file"));
    }

    void saysWhenTheOpenFileIsGone() {
        const Scratch folder;
        Driver user;
        const auto file = folder.write("a.txt", "Saws are lent for a week.");
        user.open(file);
        std::filesystem::remove(file);
        QTRY_VERIFY_WITH_TIMEOUT(user.window.noticeText().startsWith("a.txt has been deleted"), 600'000);
        QCOMPARE(q(user.session.result().text()), "Saws are lent for a week.");
        writeFile(file, "Saws are back.");
        QTRY_COMPARE_WITH_TIMEOUT(q(user.session.result().text()), "Saws are back.", 600'000);
        QCOMPARE(user.window.noticeText(), "");
    }
};

QTEST_MAIN(DocumentsTest)
#include "test.moc"
