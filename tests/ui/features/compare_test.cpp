#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/mock_server.h"
#include "tests/support/places.h"
#include "tests/support/shelves.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

QString chunksAt(Driver& user, std::size_t size) {
    return QString::number(Pipeline(user.session.source()).run(sized(size)).chunks().size());
}

/// Pins 200 tokens as A and 100 as C, and tunes 50.
void compareThreeSizes(Driver& user) {
    user.session.setOption("size", "200");
    user.showView("compare");
    user.settle();
    user.enter("size", "100");
    user.click("Add Side C");
    user.enter("size", "50");
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void holdsThreeRecipes() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", shelves(200)));
        user.session.questions().change("questions", shelfQuestions(200));
        compareThreeSizes(user);
        QCOMPARE(user.label("compare-Chunks-1"), chunksAt(user, 200));
        QCOMPARE(user.label("compare-Chunks-2"), chunksAt(user, 50));
        QCOMPARE(user.label("compare-Chunks-4"), chunksAt(user, 100));
        QCOMPARE(user.label("compare-Chunks-5").toInt(), chunksAt(user, 100).toInt() - chunksAt(user, 200).toInt());
        QVERIFY(user.label("verdict").contains("B has") && user.label("verdict").contains("C has"));

        auto& c = user.find<TextView>("text-C");
        c.scrollTo(c.text().find("Shelf s90 "));
        for (const char* other : {"text-A", "text-B"})
            QCOMPARE(user.find<TextView>(other).topOffset(), c.topOffset());

        user.trigger("Go Back to C");
        QCOMPARE(user.session.recipe(), sized(100));
        user.trigger("Remove Side C");
        QVERIFY(!c.isVisible() && user.label("compare-Chunks-4").isEmpty());
    }

    void titlesNameWhatTheSidesDifferIn() {
        Driver user;
        user.openSample();
        user.trigger("Pin Recipe as A");
        QVERIFY(!user.label("title-A").contains("cleaning"));
        user.session.setOption("clean", "none");
        user.settle();
        QVERIFY(user.label("title-A").endsWith("cleaning: standard") &&
                user.label("title-B").endsWith("cleaning: none"));
    }

    void theProjectKeepsThePinnedRecipes() {
        const Scratch folder;
        const std::filesystem::path file = folder.path() / "p.chunkscope";
        saveProject(projectOf(folder.write("a.md", shelves(50)), sized(200)), file);
        {
            Driver user;
            user.open(file);
            user.showView("compare");
            user.settle();
            QVERIFY(!user.window.isWindowModified());
            compareThreeSizes(user);
            user.trigger("Save Project");
            user.trigger("Remove Side C");
            QVERIFY(user.window.isWindowModified());
        }
        Driver user;
        user.open(file);
        user.showView("compare");
        user.settle();
        QCOMPARE(user.label("compare-Chunks-1"), chunksAt(user, 200));
        QCOMPARE(user.label("compare-Chunks-4"), chunksAt(user, 100));
        QVERIFY(!user.window.isWindowModified());

        user.session.project().setPinned({.a = sized(30)});
        user.settle();
        QCOMPARE(user.label("compare-Chunks-1"), chunksAt(user, 30));
        QCOMPARE(user.label("compare-Chunks-4"), "");
    }

    void anotherToolsFiguresStandBesideTwoRecipes() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", "Saws are lent.\n\nDrills hum."));
        user.trigger("Load Chunks as C");
        user.chooseFile(folder.write("theirs.jsonl", R"({"text": "Saws are lent."})"));
        QCOMPARE(user.label("compare-Lost-4"), "11");
        QCOMPARE(user.label("compare-Lost-2"), "–");
        QVERIFY(!user.session.project().pinned().c);
    }

    void aPinnedTokenizerIsNotDownloadedUnasked() {
        const MockServer hub([](const auto&) { return MockServer::Reply{404, ""}; });
        qputenv("HF_ENDPOINT", hub.url().c_str());
        qunsetenv("HF_HUB_OFFLINE");
        Driver user;
        user.openSample();
        user.session.project().setPinned({.c = Recipe{.embedder = {.tokenizer = "hf:nobody/nothing"}}});
        user.showView("compare");
        user.settle();
        QVERIFY(user.label("verdict").startsWith("The tokenizer hf:nobody/nothing is not on this computer."));
        QVERIFY(hub.requests().empty());
        user.trigger("Remove Side C");
        QCOMPARE(user.label("compare-Chunks-3"), "=");
    }
};

QTEST_MAIN(CompareTest)
#include "test.moc"
