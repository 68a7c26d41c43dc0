#include "core/platform/files.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"
#include "ui/session/sample.h"
#include "ui/widgets/text/text_view.h"

#include <QDropEvent>
#include <QMenu>
#include <QMimeData>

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

    void anErrorKeepsTheDocumentAndOffersItsRemedy() {
        const Scratch folder;
        Driver user;
        user.openSample();
        user.open(folder.path() / "gone.txt");
        QVERIFY(user.window.noticeText().contains("gone.txt"));
        user.open(folder.write("old.txt", "Caf\xE9 au lait"));
        QVERIFY(user.window.noticeText().contains("encoding"));
        QCOMPARE(q(user.session.source()->name), "handbook.md");
        user.enter("notice-input", "windows-1252");
        QCOMPARE(q(user.text().text()), "Café au lait");
        QCOMPARE(user.window.noticeText(), "");

        user.enter("size", "100");
        user.open(folder.write("new.txt", "Thé vert"));
        user.trigger("Undo");
        QCOMPARE(q(user.text().text()), "Thé vert");
    }

    void asksForAPassword() {
        REQUIRE_CORPUS();
        Driver user;
        user.open(corpusFile("pdf/password_libreoffice.pdf"));
        user.enter("notice-input", "wrong");
        QVERIFY(!user.session.hasText());
        user.enter("notice-input", q(readFile(corpusFile("pdf/password_libreoffice.password"))).trimmed());
        QVERIFY(user.label("status").contains("PDF, 1 page"));
    }

    void anEmptyDocumentIsNoError() {
        const Scratch folder;
        Driver user;
        user.openSample();
        user.open(folder.write("blank.txt", " \n"));
        QVERIFY(user.label("status").startsWith("Empty"));
        QVERIFY(!user.session.selected());
        QVERIFY(!user.find<QAction>("Export").isEnabled());
    }

    void opensByDropAndFromTheRecentFiles() {
        const Scratch folder;
        Driver user;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(q(folder.write("R&D.txt", "Dropped.").string()))});
        QDragEnterEvent enter(QPoint(600, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &enter);
        QDropEvent drop(QPoint(600, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window, &drop);
        user.settle();
        QCOMPARE(q(user.text().text()), "Dropped.");

        user.openSample();
        auto& recent = user.find<QMenu>("recent");
        emit recent.aboutToShow();
        QCOMPARE(recent.actions().front()->text(), "R&&D.txt");
        recent.actions().front()->trigger();
        user.settle();
        QCOMPARE(q(user.text().text()), "Dropped.");
    }
};

QTEST_MAIN(DocumentsTest)
#include "test.moc"
