#include "core/corpus/worker_main.h"
#include "core/lessons/bundled.h"
#include "core/read/formats.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/support/checks.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/features/documents/view/marked_page.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>

#include <csignal>
#include <fstream>
#include <thread>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// A reader that is killed, or else hangs. It counts its attempts in a hidden file beside the document.
Document readFatally(const Source& source, const ReadOptions&, const Work& work) {
    std::ofstream(source.path.parent_path() / ".attempts", std::ios::app) << '.';
    if (source.bytes == "kill")
        std::raise(SIGKILL);
    for (;;) {
        work.report("Hanging", 0.5);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

const std::string guide = "# Saws\n\nSaws are lent for a week.\n\nLadders\n\nLadders need a van.\n\n"
                          "# References\n\nThe rule book.\n";

std::string longText() {
    std::string text;
    for (int day = 1; day <= 40; ++day)
        text += "On day " + std::to_string(day) + " the yard lent " + std::to_string(day * 7) + " tools to members. ";
    return text;
}

std::string pdfWithGarbledSecondPage() {
    std::vector<std::string> garble;
    garble.reserve(12);
    for (int line = 0; line < 12; ++line)
        garble.push_back("Y*u K1ll t;e gl&d t0 kn^t th3t l1br@ry h%s rcc;ivcd f#llowlng g;fts s1nce " +
                         std::string(line + 1, 'x') + "q#z");
    return pdfOf({PdfPage().lines(72, 200, {"The library has received many gifts since our last meeting."}),
                  PdfPage().lines(72, 200, garble)});
}

struct Inspector : Driver {
    static Recipe withoutOcr() {
        Recipe recipe;
        recipe.read.ocr = Ocr::Off;
        return recipe;
    }

    explicit Inspector(const std::filesystem::path& path) : Driver(withoutOcr()) {
        open(path);
        showView("documents");
        settle();
    }

    QStringList column(int index) {
        const RowTable& table = find<RowTable>("Documents by health");
        QStringList cells;
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            cells << table.cell(row, index).text;
        return cells;
    }

    void go(const std::string& id) {
        project.show(id);
        settle();
    }

    const Recipe& recipeOf(const std::string& id) const { return session.corpus().entry(id).result->recipe; }

    /// Selects the words, and picks an entry of the context menu there.
    void correct(std::string_view words, const QString& entry) {
        TextView& view = *textView(currentView());
        const std::size_t start = view.text().find(words);
        view.setSelection({start, start + words.size()});
        QContextMenuEvent event(QContextMenuEvent::Mouse, view.boxes({start, start + 1}).at(0).center().toPoint(), {});
        QCoreApplication::sendEvent(view.viewport(), &event);
        auto* menu = view.findChild<QMenu*>({}, Qt::FindDirectChildrenOnly);
        menu->findChild<QAction*>(entry)->trigger();
        delete menu;
        settle();
    }

    Project saved(const std::filesystem::path& file) {
        trigger("Save Project As");
        chooseFile(file);
        return loadProject(file);
    }

    OpenProject& project = session.project();
};

} // namespace

class DocumentsViewTest : public QObject {
    Q_OBJECT

private slots:
    void ranksTheWorstFirstAndMarksItsTrouble() {
        const Scratch folder;
        folder.write("a.md", longText());
        folder.write("b.md", longText() + "That is all.");
        folder.write("c.pdf", pdfWithGarbledSecondPage());
        folder.write("d.txt", "caf\xE9");
        Inspector user(folder.path());
        QCOMPARE(user.label("documents-headline"), "3 of 4 documents need a look");
        QCOMPARE(user.column(0), (QStringList{"d.txt", "c.pdf", "b.md", "a.md"}));
        QCOMPARE(user.column(1).mid(0, 2), (QStringList{"It could not be read", "The text is garbled"}));
        QVERIFY(user.column(1)[2].contains("a.md"));
        QCOMPARE(q(user.project.wanted()), "c.pdf");
        QCOMPARE(user.label("reading-page"), "page 2 of 2");
        QVERIFY(!user.find<MarkedPage>().marks().empty());
        user.click("‹");
        QVERIFY(user.find<MarkedPage>().marks().empty());
        user.click("show-pdf");
        QCOMPARE(user.column(0), QStringList{"c.pdf"});

        user.go("d.txt");
        user.enter("own-encoding", "windows-1252");
        QCOMPARE(q(user.session.result().text()), "café");
        QCOMPARE(user.label("documents-headline"), "2 of 4 documents need a look");
    }

    void theTextOfOtherPagesIsNotPassedOffAsThatOfAnUnreadScan() {
        Recipe recipe;
        recipe.read.ocr = Ocr::Off;
        Driver user(recipe);
        user.window.open(sourceFile("resources/samples/workshop-guide.pdf"), recipe.read);
        user.settle();
        user.showView("documents");
        user.settle();
        QVERIFY(user.label("reading-caption").startsWith("Page 4 gave no text"));
        user.click("‹");
        QVERIFY(user.label("reading-caption").startsWith("What was read"));
    }

    void choicesAreUndoneAndSaved() {
        const Scratch folder;
        folder.write("docs/a.md", guide);
        folder.write("docs/c.pdf", pdfWithGarbledSecondPage());
        Inspector user(folder.path() / "docs");
        user.session.corpus().setCoversAll(true);
        user.click("It Is Fine");
        QCOMPARE(user.label("documents-headline"), "No document needs a look");
        QVERIFY(user.window.isWindowModified());
        user.trigger("Undo");
        user.click("Leave It Out");
        QCOMPARE(user.session.corpus().members().size(), 1U);
        user.click("Take It Back In");
        QCOMPARE(user.session.corpus().members().size(), 2U);
        user.click("It Is Fine");
        user.go("a.md");
        user.click("Leave It Out");
        const Project saved = user.saved(folder.path() / "p.chunkscope");
        QVERIFY(saved.documents[0].leftOut && !saved.documents[1].leftOut);
        QVERIFY(saved.documents[1].acceptedProblems == std::vector<std::string>{"garbled"});
    }

    void aPageThatIsReadAgainStaysInSight() {
        const Scratch folder;
        folder.write("guide.pdf", bundledSample("workshop-guide.pdf")->bytes);
        Inspector user(folder.path());
        QCOMPARE(user.label("reading-page"), "page 4 of 4");
        user.click("Read Again with OCR");
        QCOMPARE(user.label("reading-page"), "page 4 of 4");
    }

    void settingsReachOnlyTheirDocuments() {
        const Scratch folder;
        folder.write("a.md", longText());
        folder.write("notes/b.md", guide);
        folder.write("c.pdf", pdfWithGarbledSecondPage());
        Inspector user(folder.path());
        user.click("Read Again with OCR");
        QVERIFY(user.session.result().recipe.read.ocr == Ocr::Auto);
        QVERIFY(user.session.recipe().read.ocr == Ocr::Off && user.recipeOf("a.md").read.ocr == Ocr::Off);
        user.trigger("Undo");
        QVERIFY(user.session.result().recipe.read.ocr == Ocr::Off);

        user.go("a.md");
        user.choose("settings-for", "*.md");
        user.enter("own-size", "100");
        user.choose("settings-for", "");
        user.enter("own-size", "50");
        QCOMPARE(user.session.result().recipe.chunk.size, 50U);
        QCOMPARE(user.recipeOf("notes/b.md").chunk.size, 100U);
        QCOMPARE(user.recipeOf("c.pdf").chunk.size, 512U);
        QCOMPARE(user.session.recipe().chunk.size, 512U);
        user.showView("chunks");
        user.settle();
        QVERIFY(user.label("own-settings").contains("Size: 50"));
        user.click("Change Them");

        user.enter("own-overlap", "80");
        QVERIFY(!user.window.noticeText().isEmpty());
        QVERIFY(user.project.current()->options.settings == (Settings{{"size", "50"}}));
        // The project's own overlap can come to contradict it too.
        user.session.setOption("overlap", "80");
        user.settle();
        QVERIFY(user.session.corpus().entry("a.md").status == Corpus::Status::Failed);
        user.click("Remove These Settings");
        QCOMPARE(user.session.result().recipe.chunk.size, 100U);
        QVERIFY(!user.session.failure());

        user.enter("settings-pattern", "notes/*");
        user.choose("own-strategy", "sentence");
        QVERIFY(user.recipeOf("notes/b.md").chunk.strategy == Strategy::Sentence);
        QVERIFY(user.recipeOf("a.md").chunk.strategy == Strategy::Structure);
    }

    void aLargeProjectCatchesUpOnceTheRecipeRests() {
        const Scratch folder;
        for (int number = 0; number <= 500; ++number)
            folder.write(std::to_string(number) + ".txt", "Saws.");
        Inspector user(folder.path());
        for (const char* size : {"300", "512", "100"})
            user.session.setOption("size", size);
        user.settle();
        for (const ProjectDocument& document : user.project.documents())
            QCOMPARE(user.recipeOf(document.id).chunk.size, 100U);
        QCOMPARE(user.label("documents-headline"), "No document needs a look");
    }

    void correctionsChangeTheTextAndAreKept() {
        const Scratch folder;
        Inspector user(folder.write("a.md", guide));
        user.correct("week", "Replace Selected Text…");
        user.find<QPlainTextEdit>("correction-text").setPlainText("day");
        user.find<QDialog>().accept();
        user.settle();
        user.correct("rule book", "Leave Out This Section");
        user.showView("chunks");
        user.settle();
        user.correct("Ladders", "Heading 2");
        user.correct(" a van", "Remove Selected Text");
        const auto text = [&] { return q(user.session.result().text()).trimmed(); };
        QCOMPARE(text(), "# Saws\n\nSaws are lent for a day.\n\n## Ladders\n\nLadders need.");
        QVERIFY(user.session.result().cleaned->edits.countOf(Rule::Corrections) >= 4);
        user.trigger("Undo");
        QVERIFY(text().endsWith("need a van."));
        user.showView("cleaning");
        user.settle();
        user.click("Revert");
        QVERIFY(!text().contains("##"));
        QCOMPARE(user.saved(folder.path() / "p.chunkscope").documents[0].review.corrections.size(), 2U);
    }

    void aKilledReaderCostsOnlyItsDocument() {
        const Scratch folder;
        folder.write("a.md", guide);
        folder.write("b.md", longText());
        Inspector user(folder.path());
        user.correct("a week", "Remove Selected Text");
        folder.write("c.fatal", "kill");
        user.trigger("Rescan Folder");
        user.go("c.fatal");
        QVERIFY(user.window.noticeText().contains("c.fatal") && user.window.noticeText().contains("killed"));
        QCOMPARE(user.column(1), (QStringList{"It could not be read", "None", "None"}));
        QCOMPARE(q(readFile(folder.path() / ".attempts")), ".");
        user.go("a.md");
        QVERIFY(user.window.isWindowModified() && !q(user.session.result().text()).contains("a week"));
    }

    void aReaderThatHangsIsCancelled() {
        const Scratch folder;
        Inspector user(folder.write("a.md", guide));
        Job& opening = user.session.openingJob();
        user.window.open(folder.write("b.fatal", "hang"));
        QTRY_COMPARE_WITH_TIMEOUT(opening.progress().activity, "Hanging", 600'000);
        opening.cancel();
        // This opening starts only when the one before has ended.
        user.open(folder.write("c.txt", "Drills."));
        QCOMPARE(q(user.session.result().text()), "Drills.");
    }

    void findGoesOnToOtherDocuments() {
        const Scratch folder;
        folder.write("a.md", guide);
        folder.write("b.md", longText());
        folder.write("c.md", "Only a van will do.");
        Inspector user(folder.path());
        for (const char* view : {"documents", "chunks"}) {
            user.showView(view);
            auto& field = user.find<QLineEdit>("find");
            field.clear();
            field.setText("van");
            user.settle();
            QCOMPARE(user.label("find-count"), "1 of 1 · in 1 more");
            for (const char* id : {"c.md", "a.md"}) {
                user.trigger("Find Next");
                QCOMPARE(q(user.project.wanted()), id);
                QCOMPARE(q(user.textView(view)->selection().of(user.textView(view)->text())), "van");
            }
        }
    }

    void thePagesViewShowsTheText() {
        const Scratch folder;
        Inspector user(folder.write("c.pdf", pdfWithGarbledSecondPage()));
        user.showView("pages");
        user.settle();
        user.click("Show Text");
        const auto& text = user.find<TextView>("pages-text");
        QVERIFY(text.isVisible() && text.text().starts_with("The library"));
    }
};

int main(int argc, char** argv) {
    addPdfFormats();
    addFormat({"fatal", "Fatal", {".fatal"}, nullptr, readFatally});
    serveWorkerIfAsked(argc, argv);
    const QApplication application(argc, argv);
    setWorkerProgram(QCoreApplication::applicationFilePath().toStdString());
    DocumentsViewTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
