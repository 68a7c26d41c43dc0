#include "core/base/sha256.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"
#include "tests/ui/support/reviewer.h"
#include "ui/features/documents/documents.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QAbstractButton>
#include <QDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QUndoStack>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;
namespace fs = std::filesystem;

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void judgesByKeyboardAndUndoesWithTheRecipe() {
        const Scratch folder;
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.text().setFocus();
        user.type("afa fax\nuxnok\n");
        const QStringList given{"accept", "flag: a fax", "exclude", ": ok"};
        QCOMPARE(user.verdicts(), given);
        QVERIFY(user.session.result().isExcluded(2));
        QVERIFY(user.window.isWindowModified());

        user.enter("size", "40");
        QCOMPARE(user.column("Review", 2), QStringList(4, "stale"));
        user.trigger("Undo");
        QCOMPARE(user.verdicts(), given);
        while (user.session.undoStack().canUndo())
            user.trigger("Undo");
        QCOMPARE(user.verdicts(), QStringList(4, ""));
        QVERIFY(!user.window.isWindowModified());
        for (int step = 0; step < 5; ++step)
            user.trigger("Redo");
        QCOMPARE(user.verdicts(), given);
    }

    void aNoteStaysWithItsChunkAndALitButtonWithdraws() {
        const Scratch folder;
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.text().setFocus();
        user.type("nmine");
        user.trigger("Next Chunk");
        user.type("no");
        user.press(Qt::Key_Escape);
        user.click("Flag");
        QCOMPARE(user.verdicts(), (QStringList{": mine", "flag", "", ""}));
        user.click("Flag");
        QCOMPARE(user.verdicts(), (QStringList{": mine", "", "", ""}));
    }

    void aWordTypedWithNoFieldInFocusJudgesNothing() {
        Reviewer user;
        user.openSample();
        user.text().setFocus();
        user.press(Qt::Key_Escape);
        user.type("tax");
        QVERIFY(user.session.project().current()->review.verdicts.empty());
        user.press(Qt::Key_Escape);
        user.type("x");
        QCOMPARE(user.session.project().current()->review.verdicts.size(), 1U);
    }

    void typingNeverJudgesByAccident_data() {
        QTest::addColumn<QString>("loss");
        for (const char* loss :
             {"presentation", "tab", "editor hidden", "panel hidden", "notice replaced", "field disabled"})
            QTest::newRow(loss) << loss;
    }

    void typingNeverJudgesByAccident() {
        QFETCH(const QString, loss);
        Reviewer user;
        user.trigger("Type Text");
        user.type("Saws are lent.\n");
        auto& editor = user.find<QPlainTextEdit>("typed-text");
        if (loss == "presentation") {
            user.press(Qt::Key_F11);
            QVERIFY(user.window.isFullScreen());
            QCOMPARE(user.window.focusWidget(), &editor);
            user.find<QWidget>("size").setFocus();
            user.text().setFocus();
        } else if (loss == "tab") {
            user.press(Qt::Key_Tab);
        } else if (loss == "editor hidden") {
            editor.parentWidget()->hide();
        } else if (loss == "panel hidden") {
            user.find<QWidget>("review-note").setFocus();
            user.trigger("Results");
        } else if (loss == "notice replaced") {
            user.trigger("Your Name");
            user.type("M");
            user.window.notify({.text = "Something else"});
        } else {
            editor.setEnabled(false);
        }
        user.settle();
        user.type("a fax now sums up\nwax");
        QVERIFY(user.project.current()->review.empty());

        user.text().setFocus();
        user.press(Qt::Key_Escape);
        user.window.activateWindow();
        user.settle();
        user.type("a");
        QCOMPARE(user.verdicts().front(), "accept");
    }

    void aReasonAfterFlagReachesTheNoteOfAHiddenPanel() {
        const Scratch folder;
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.trigger("Results");
        user.text().setFocus();
        user.type("ftext breaks half way\n");
        QCOMPARE(user.verdicts(), (QStringList{"flag: text breaks half way", "", "", ""}));
    }

    void dragsSplitsAndMerges() {
        const Scratch folder;
        Reviewer user;
        const std::string text = textOf(rules);
        user.open(folder.write("rules.md", text));
        QWidget* viewport = user.text().viewport();
        const QPoint to = user.pointOf(text.find("It comes"));
        QTest::mousePress(viewport, Qt::LeftButton, {},
                          user.text().caretBox(text.find("A deposit"))->center().toPoint() - QPoint(2, 0));
        QTest::mouseMove(viewport, to);
        QTest::mouseRelease(viewport, Qt::LeftButton, {}, to);
        user.settle();
        QCOMPARE(user.chunks()[1], "It comes back after the check.");
        QVERIFY(user.session.result().analysis->chunks[0].findings.has(Finding::OverSize));

        user.session.select(0);
        user.text().setFocus();
        user.type("r");
        QCOMPARE(user.chunks(), q(rules));
        user.text().setSelection({text.find("Each"), text.find("Each")});
        user.type("s");
        QCOMPARE(user.chunks()[1], "Each loan runs for ten days.");
        user.session.select(3);
        user.type("m");
        QCOMPARE(user.chunks()[3], q(rules[2] + "\n\n" + rules[3]));
        user.session.select(2);
        user.text().setSelection({text.find("It comes"), text.find("It comes")});
        user.type("]");
        QCOMPARE(user.chunks()[2], "A deposit is held for any tool with a blade.");
        for (int step = 0; step < 3; ++step)
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.chunks(), q(rules));
    }

    void listsLostWorkUntilItIsDeleted() {
        const Scratch folder;
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.text().setFocus();
        user.type("ax");
        folder.write("rules.md", textOf({rules[3], rules[2], rules[0]}));
        user.trigger("Reload");
        QCOMPARE(user.verdicts(), (QStringList{"", "", "accept"}));
        QCOMPARE(user.column("Review", 2), (QStringList{"lost", "current"}));
        QCOMPARE(user.column("Review", 6)[0], q(rules[1]));

        auto& table = user.find<RowTable>("Review");
        user.window.panels().showTable(&table);
        table.setFocus();
        user.press(Qt::Key_Home);
        user.press(Qt::Key_Delete);
        QCOMPARE(user.column("Review", 2), QStringList{"current"});
    }

    void opensAFolderWorstFirst() {
        const Scratch folder;
        folder.write("0-latin.txt", "caf\xE9 au lait");
        folder.write("a.md", textOf(rules));
        folder.write("blank.md", " ");
        folder.write("sub/long.md",
                     rules[0] + " " + std::string(rules[1], 0, 44) + std::string(rules[2], 0, 46) + " and " + rules[3]);
        Reviewer user;
        user.open(folder.path());
        QCOMPARE(user.column("Documents", 0).mid(0, 2), (QStringList{"0-latin.txt", "blank.md"}));
        QCOMPARE(user.column("Documents", 1), (QStringList{"failed", "empty", "ready", "ready"}));
        QCOMPARE(q(user.session.source()->name), "a.md");
        user.showView("chunks");
        QCOMPARE(user.label("total-chunks"), "4");

        const auto chunksOfAll = [&] {
            const Project project = user.project.project();
            return runDocument(project, project.documents[1]).chunks().size() +
                   runDocument(project, project.documents[3]).chunks().size();
        };
        user.click("All documents");
        QCOMPARE(user.label("total-chunks"), QString::number(chunksOfAll()));
        user.enter("size", "5");
        QCOMPARE(user.label("total-chunks"), QString::number(chunksOfAll()));
        QCOMPARE(user.session.corpus().members().size(), 2);
        QCOMPARE(user.column("Documents", 0).mid(2), (QStringList{"a.md", "sub/long.md"}));
        user.trigger("Next Document");
        QCOMPARE(q(user.session.source()->name), "long.md");

        folder.write("new.md", "New.");
        folder.write("blank.md", "No longer.");
        user.trigger("Rescan Folder");
        QCOMPARE(user.column("Documents", 1).count("ready"), 4);
    }

    void eachDocumentKeepsItsOwnOptionsAndWork() {
        const Scratch folder;
        folder.write("docs/a.md", textOf(rules));
        folder.write("docs/latin.txt", "caf\xE9");
        const fs::path file = folder.path() / "p.chunkscope";
        {
            Reviewer user;
            user.open(folder.path() / "docs");
            QCOMPARE(user.column("Documents", 1), (QStringList{"failed", "ready"}));
            user.showView("chunks");
            user.trigger("Exclude");
            user.project.show("latin.txt");
            user.settle();
            user.trigger("Document Settings");
            user.find<QLineEdit>("document-encoding").setText("windows-1252");
            user.find<QLineEdit>("document-ocr-language").setText("fra");
            user.find<QPlainTextEdit>("document-metadata").setPlainText("access");
            user.find<QDialog>().accept();
            QVERIFY(user.label("document-problem").startsWith("Line 1"));
            user.find<QPlainTextEdit>("document-metadata").setPlainText("access = a=b\n");
            user.find<QDialog>().accept();
            user.settle();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCOMPARE(user.chunks(), QStringList{"café"});
            QCOMPARE(user.verdicts(), QStringList{""});
            QCOMPARE(user.column("Documents", 1), QStringList(2, "ready"));
            user.session.questions().change("question", {{.question = "How long?", .evidence = {"ten days"}}});
            user.saveAs(file);
            QVERIFY(!user.window.isWindowModified());
            user.session.setOption("ocr", "off");
            user.project.show("a.md");
            user.settle();
            user.trigger("Undo");
            QVERIFY(!user.window.isWindowModified());
        }
        const Project saved = loadProject(file);
        QCOMPARE(saved.recipe, byParagraph());
        QCOMPARE(saved.documents[0].sha256, sha256(textOf(rules)));
        QCOMPARE(saved.documents[1].options,
                 (DocumentOptions{.metadata = {{"access", "a=b"}},
                                  .settings = {{"encoding", "windows-1252"}, {"ocr-language", "fra"}}}));

        Driver user;
        user.open(file);
        QVERIFY(user.session.result().isExcluded(0));
        QCOMPARE(user.session.recipe(), byParagraph());
        QCOMPARE(user.session.questions().all().size(), 1);
        QVERIFY(!user.window.isWindowModified() && !user.session.undoStack().canUndo());
    }

    void asksForAPasswordAndSavesNothingOfWhatItProtects() {
        const Scratch folder;
        folder.write("a.md", textOf(rules));
        folder.write("locked.pdf", encryptedPdf(pdfOf({PdfPage().text(72, 100, "Only for staff.")}), "sesame"));
        Reviewer user;
        user.open(folder.path());
        QCOMPARE(user.column("Documents", 1), (QStringList{"locked", "ready"}));
        user.trigger("Previous Document");
        user.enter("notice-input", "sesame");
        user.showView("chunks");
        user.trigger("Exclude");
        for (const char* id : {"a.md", "locked.pdf"}) {
            user.project.show(id);
            user.settle();
        }
        QCOMPARE(user.verdicts(), QStringList{"exclude"});
        user.saveAs(folder.path() / "p.chunkscope");
        const QString json = q(readFile(folder.path() / "p.chunkscope"));
        QVERIFY(!json.contains("sesame") && !json.contains("staff"));

        user.open(folder.path());
        user.click("Open Project");
        QCOMPARE(user.column("Review", 2), QStringList{"unread"});
    }

    void asksBeforeWorkIsLost() {
        const Scratch folder;
        const fs::path other = folder.write("other.md", "Other.");
        const fs::path file = folder.path() / "p.chunkscope";
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.trigger("Accept");
        user.answering(QMessageBox::Cancel, [&] { user.window.close(); });
        QVERIFY(user.window.isVisible());
        user.answering(QMessageBox::Cancel, [&] { user.window.open(other); });
        QCOMPARE(user.verdicts()[0], "accept");

        user.saveAs(file);
        user.trigger("Exclude");
        user.answering(QMessageBox::Save, [&] { user.window.open(other); });
        QCOMPARE(user.verdicts(), QStringList{""});
        QCOMPARE(loadProject(file).documents[0].review.verdicts.size(), 2);
        QVERIFY(!user.session.undoStack().canUndo());

        user.open(file);
        user.enter("size", "30");
        user.answering(QMessageBox::Discard, [&] { user.window.close(); });
        QVERIFY(!user.window.isVisible());
        QCOMPARE(loadProject(file).recipe.chunk.size, 20);
    }

    void doesNotOverwriteWhatAnotherHasSaved() {
        const Scratch folder;
        const fs::path file = folder.path() / "p.chunkscope";
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.saveAs(file);
        fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(2));
        user.trigger("Accept");
        user.trigger("Save Project");
        QVERIFY(loadProject(file).documents[0].review.empty());
        user.click("Replace It");
        user.trigger("Accept");
        user.trigger("Save Project");
        QCOMPARE(loadProject(file).documents[0].review.verdicts.size(), 2);
    }

    void refusesANewerProjectAndKeepsTheOpenOne() {
        const Scratch folder;
        Reviewer user;
        user.open(folder.write("rules.md", textOf(rules)));
        user.trigger("Accept");
        const fs::path newer = folder.write("new.chunkscope", R"({"format": 2})");
        user.open(newer);
        QVERIFY(user.window.noticeText().contains("has format 2"));
        user.saveAs(newer);
        QVERIFY(user.window.noticeText().contains("another name"));
        QCOMPARE(q(readFile(newer)), R"({"format": 2})");
        QVERIFY(user.window.isWindowModified());
    }

    void workComesBackAfterAKill_data() {
        QTest::addColumn<bool>("sample");
        QTest::newRow("a saved project") << false;
        QTest::newRow("a text without a file") << true;
    }

    void workComesBackAfterAKill() {
        QFETCH(bool, sample);
        const Scratch folder;
        const fs::path file = folder.path() / "p.chunkscope";
        const fs::path recovery = folder.path() / "recovery";
        const fs::path frozen = folder.path() / "frozen";
        {
            Reviewer user;
            installRecovery(user.window, recovery);
            if (sample) {
                user.openSample();
            } else {
                user.open(folder.write("rules.md", textOf(rules)));
                user.saveAs(file);
            }
            user.trigger("Exclude");
            Reviewer second;
            installRecovery(second.window, recovery);
            QCOMPARE(second.window.noticeText(), "");
            // All that a kill leaves is what is on disk at that moment.
            fs::copy(recovery, frozen, fs::copy_options::recursive);
        }
        QVERIFY(fs::is_empty(recovery));
        for (const auto& entry : fs::directory_iterator(frozen))
            if (entry.is_directory())
                fs::rename(entry.path(), recovery / entry.path().filename());

        Reviewer user;
        installRecovery(user.window, recovery);
        user.settle();
        user.click("Restore");
        QVERIFY(user.session.result().isExcluded(0));
        QVERIFY(user.window.isWindowModified());
        if (sample)
            user.saveAs(file);
        else
            user.trigger("Save Project");
        const Project saved = loadProject(file);
        QVERIFY(runDocument(saved, saved.documents.at(0)).isExcluded(0));
        QVERIFY(!user.window.isWindowModified());
        QVERIFY(
            std::ranges::none_of(fs::directory_iterator(recovery), [](auto& entry) { return entry.is_directory(); }));
    }
};

QTEST_MAIN(ReviewTest)
#include "test.moc"
