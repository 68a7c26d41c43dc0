#include "core/corpus/batch/batch.h"
#include "core/recipe/options.h"
#include "core/review/reviewed.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"

#include <QAction>
#include <QApplication>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

class ExportAllTest : public QObject {
    Q_OBJECT

private slots:
    void writesABatchWithTheUnsavedWork() {
        const Scratch scratch;
        scratch.write("tools/a.txt", "Saws are lent for a week.");
        scratch.write("tools/b.txt", "Drills need a deposit.");
        scratch.write("tools/c.log", "Rakes stay indoors.");
        scratch.write("tools/d.txt", "Hoes \xff");
        scratch.write("meta.csv", "doc_id,access\nb.txt,staff\n");
        Driver user;
        user.openSample();
        QVERIFY(!user.find<QAction>("Export All").isEnabled());

        OpenProject& project = user.session.project();
        project.replace(projectOf(scratch.path() / "tools", {}), {});
        project.show("a.txt");
        user.settle();
        project.changeReview("verdict", [&](Review& review) {
            judge(review, user.session.result(), 0, "editor", Judgement::Exclude, "");
        });
        user.trigger("Export All");
        user.click("batch-choose-metadata");
        user.chooseFile(scratch.path() / "meta.csv");
        user.enter("batch-exclude", "*.log, drafts");
        const QString chunks = q(readFile(scratch.path() / "tools-chunks/current/chunks.jsonl"));
        QVERIFY(chunks.count('\n') == 1 && chunks.contains("Drills") && chunks.contains("staff"));
        QVERIFY2(user.window.noticeText().contains("1 by reviewers") && user.window.noticeText().contains("d.txt: "),
                 qPrintable(user.window.noticeText()));

        user.trigger("Export All");
        user.click("batch-start");
        QVERIFY2(user.window.noticeText().contains("2 unchanged"), qPrintable(user.window.noticeText()));

        user.trigger("Export All");
        user.enter("batch-folder", " ");
        QVERIFY(user.label("batch-problem").contains("Name a folder"));
        user.enter("batch-folder", "a.txt/out");
        QVERIFY2(user.window.noticeText().contains("Cannot write"), qPrintable(user.window.noticeText()));
    }

    void storesVectorsWithAnEmbeddingModel() {
        const Scratch scratch;
        scratch.write("tools/a.txt", "Saws are lent for a week.");
        Driver user(withSettings({}, {{"embedding-model", writeTinyModel(scratch.path() / "model")}}));
        user.open(scratch.path() / "tools");
        user.trigger("Export All");
        user.click("batch-vectors");
        user.click("batch-start");
        QVERIFY2(user.window.noticeText().contains("Vectors: 1 new"), qPrintable(user.window.noticeText()));
        user.trigger("Export All");
        user.click("batch-start");
        QVERIFY2(user.window.noticeText().contains("1 reused"), qPrintable(user.window.noticeText()));
    }
};

int main(int argc, char** argv) {
    serveBatchIfAsked(argc, argv);
    const QApplication application(argc, argv);
    ExportAllTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
