#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/lessons/lesson.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"
#include "tests/ui/support/lecturer.h"
#include "ui/features/documents/documents.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/sample.h"
#include "ui/session/tuning.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QAction>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTimer>

using namespace chunkscope;
using namespace chunkscope::ui;
using test::Driver;
using test::Lecturer;
using test::q;

namespace {

const std::string teachersLesson = R"({"format": 1, "title": "Ours", "steps": [
            {"title": "Words", "text": "<i>{words:word}</i> & {}", "document": "ours.txt"}]})";

/// Runs the action, and answers the question that it must ask. Gives the question.
QString answering(QMessageBox::StandardButton answer, const std::function<void()>& action) {
    QString asked;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, [&] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            asked = box->text();
            box->button(answer)->click();
        }
    });
    timer.start(5);
    action();
    return asked;
}

/// Fills in the dialog of "Add This View as a Step", and gives what it complains of.
QString addStep(Lecturer& user, const std::filesystem::path& file, const QString& title, const QString& text) {
    user.trigger("Add This View as a Step");
    user.find<QLineEdit>("step-file").setText(pathText(file));
    user.find<QLineEdit>("step-title").setText(title);
    user.find<QPlainTextEdit>("step-text").setPlainText(text);
    user.click("Add Step");
    QString problem;
    if (auto* dialog = user.window.findChild<QDialog*>(); dialog != nullptr && dialog->isVisible()) {
        problem = user.label("step-problem");
        dialog->reject();
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    user.window.activateWindow();
    user.settle();
    return problem;
}

} // namespace

class LearningTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonPlaysThroughAndDownloadsNothing() {
        Lecturer user(test::sized(77));
        user.openSample();
        std::vector<std::string> names = bundledLessons();
        QCOMPARE(names.size(), 12U);
        names.emplace_back(tourLesson);
        for (const std::string& name : names) {
            name == tourLesson ? user.trigger("Take the Tour") : user.start(name);
            for (const LessonStep& step : bundledLesson(name).steps) {
                QCOMPARE(user.whatDiffersFrom(playable(step)), "");
                QVERIFY2(!user.window.noticeText().contains("Download"), step.title.c_str());
                QCOMPARE(user.find<QWidget>("Get the Model").isVisible(), playable(step) != step);
                if (q(step.text).contains("{recall}"))
                    QVERIFY2(user.lessonText().contains(user.find<QLabel>("score-recall").text()), step.title.c_str());
                user.press(Qt::Key_PageDown);
            }
            QCOMPARE(user.lessonText(), "");
            QVERIFY(user.session.recipe() == test::sized(77));
            QVERIFY(user.session.questions().all().empty());
            QCOMPARE(user.session.tuning().retrieval().budget, defaultTokenBudget);
        }
    }

    void aMissingModelIsOnlyOffered() {
        const test::Scratch folder;
        Lecturer user;
        user.openLesson(folder.write("a.json", R"({"format": 2, "title": "T", "steps": [{"title": "A", "text": "With.",
            "document": "handbook.md", "recipe": {"reranker": "hf:nobody/none"}, "without-model": {"text": "Without."}}]})"));
        QCOMPARE(user.lessonText(), "Without.");
        QCOMPARE(user.window.noticeText(), "");
        user.click("Get the Model");
        QVERIFY(user.window.noticeText().startsWith("Download hf:nobody/none"));
    }

    void aFigureFollowsTheControls() {
        Lecturer user;
        user.start("03-overlap");
        user.enter("size", "25");
        const QString figures = QString("every 25 words. Of its %1 chunks").arg(user.session.result().chunks().size());
        QVERIFY2(user.lessonText().contains(figures), qPrintable(user.lessonText()));
    }

    void aTeachersLessonUsesTheFilesBesideItAndItsTextStaysText() {
        const test::Scratch folder;
        folder.write("ours.txt", "One two three.");
        Lecturer user;
        user.openLesson(folder.write("lesson.json", "\xEF\xBB\xBF" + teachersLesson));
        QCOMPARE(user.lessonText(), "<i>3 words</i> & {}");
    }

    void theLessonsOfAFolderFollowEachOther() {
        const test::Scratch folder;
        folder.write("ours.txt", "One two three.");
        folder.write("week 10.json", teachersLesson);
        folder.write("week 3.json", R"({"format": 1, "title": "Broken", "steps": []})");
        folder.write("week 4.json", R"({"format": 1, "size": 64})");
        saveLesson(bundledLesson("02-budget"), folder.path() / "week 2.json");
        Lecturer user;
        user.openLesson(folder.path() / "week 2.json");
        QVERIFY2(user.window.noticeText().contains("week 3.json"), qPrintable(user.window.noticeText()));
        for (int step = 0; step < 3; ++step)
            user.click("Next");
        user.click("Next Lesson");
        QCOMPARE(user.label("lesson-title"), "Words");
    }

    void theUsersWorkComesBack_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"file", "deleted file", "folder", "saved project", "typed text"})
            QTest::newRow(kind) << kind;
    }

    void theUsersWorkComesBack() {
        QFETCH(const QString, kind);
        const test::Scratch folder;
        folder.write("a.md", "Nothing much.");
        const auto file = folder.write("b.md", sampleSource()->bytes + "Ours.");
        Lecturer user(test::sized(40));
        OpenProject& project = user.session.project();
        if (kind == "typed text") {
            QApplication::clipboard()->setText(q(readFile(file)));
            user.trigger("Paste as Document");
        } else {
            user.open(kind.endsWith("file") ? file : folder.path());
            project.show("b.md");
            user.settle();
        }
        user.showView("chunks");
        if (kind == "saved project") {
            user.trigger("Save Project As");
            user.chooseFile(folder.path() / "p.chunkscope");
        }
        user.session.select(12);
        user.trigger("Exclude");
        user.session.questions().change("question", {{.question = "Whose?", .evidence = {"Ours."}}});
        project.setPinned({.a = test::sized(30)});
        user.showView("tokens");
        user.settle();
        const Project before = project.project();
        const std::tuple place(project.file(), user.session.source(), user.session.selected(), user.session.place());

        user.start("12-tuning");
        QVERIFY(!user.window.isWindowModified());
        user.trigger("Flag");
        user.start("06-pdf");
        if (kind == "deleted file")
            std::filesystem::remove(file);
        user.trigger("End Lesson");

        QVERIFY(project.project() == before);
        QVERIFY(place ==
                std::tuple(project.file(), user.session.source(), user.session.selected(), user.session.place()));
        QVERIFY(user.session.result().isExcluded(12) && user.window.isWindowModified());
        QCOMPARE(user.currentView(), "tokens");
    }

    void aSavedProjectComesBackWithoutChanges() {
        const test::Scratch folder;
        Lecturer user;
        user.open(folder.write("a.md", "Saws are lent."));
        user.trigger("Save Project As");
        user.chooseFile(folder.path() / "p.chunkscope");
        user.start("12-tuning");
        folder.write("a.md", "Saws are sold.");
        std::filesystem::last_write_time(folder.path() / "a.md",
                                         std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
        user.trigger("End Lesson");
        QVERIFY(!user.window.isWindowModified());
        QCOMPARE(q(user.session.result().text()), "Saws are sold.");
    }

    void unsavedWorkIsSafeDuringALesson() {
        const test::Scratch folder;
        const test::Scratch other;
        other.write("b.md", "Other words.");
        Lecturer user;
        installRecovery(user.window, folder.path() / "recovery");
        user.open(folder.write("ours.md", "Saws are lent."));
        user.trigger("Exclude");
        user.start("01-tokens");
        std::size_t verdictsKept = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path() / "recovery"))
            if (isProjectFile(entry.path()))
                verdictsKept += loadProject(entry.path()).documents.at(0).review.verdicts.size();
        QCOMPARE(verdictsKept, 1U);

        QVERIFY(answering(QMessageBox::Cancel, [&] { user.window.close(); }).contains("ours"));
        user.start("01-tokens");
        QVERIFY(answering(QMessageBox::Cancel, [&] { user.open(other.path()); }).contains("ours"));
        user.settle();
        QVERIFY(user.session.result().isExcluded(0));
    }

    void addedStepsPlayAsTheViewsWere() {
        const test::Scratch folder;
        const auto file = folder.path() / "ours.json";
        Lecturer user(test::sized(40));
        user.open(folder.write("texts/rules.md", sampleSource()->bytes));
        user.session.questions().change("question", {{.question = "What about saws?", .evidence = {"Chainsaws"}}});
        user.trigger("Query");
        user.enter("query", "chainsaws");
        const auto selected = user.session.selected();
        QCOMPARE(addStep(user, file, "A query", "It finds {hits:chunk}."), "");

        const PinnedRecipes sides{.a = test::sized(30), .c = withSettings({}, {{"clean", "none"}})};
        user.session.project().setPinned(sides);
        user.showView("compare");
        QCOMPARE(addStep(user, file, "Three sides", "Compare them."), "");

        Lecturer student;
        student.openLesson(file);
        QCOMPARE(student.lessonText(), "It finds 1 chunk.");
        QVERIFY(student.session.recipe() == test::sized(40) && student.session.selected() == selected);
        QVERIFY(student.session.questions().all() == user.session.questions().all());
        student.press(Qt::Key_PageDown);
        QCOMPARE(student.currentView(), "compare");
        QVERIFY(student.session.project().pinned() == sides);
    }

    void anAddedStepHoldsNoMaskedValue() {
        const test::Scratch folder;
        Lecturer user(withSettings({}, {{"clean", "standard,pii"}}));
        user.open(folder.write("a.md", "Write to desk@tools.example for a saw."));
        user.session.questions().change("question", {{.question = "Where?", .evidence = {"to desk@tools.example"}}});
        user.settle();
        QCOMPARE(addStep(user, folder.path() / "l.json", "A", "a"), "");
        QVERIFY(!q(readFile(folder.path() / "l.json")).contains("desk@"));
    }

    void aStepThatCannotBeAddedChangesNoFile() {
        const test::Scratch folder;
        Lecturer user;
        user.openSample();
        const auto recipe = folder.write("recipe.json", "{\"format\": 1}");
        QVERIFY(addStep(user, recipe, "A", "a").contains("not a lesson"));
        QCOMPARE(q(readFile(recipe)), "{\"format\": 1}");
        QVERIFY(addStep(user, folder.path() / "new.json", "A", "{chunkz}").contains("no figure {chunkz}"));
        QVERIFY(!std::filesystem::exists(folder.path() / "new.json"));
    }

    void aReadyRecipeKeepsModelsAndMasking() {
        Driver driver(withSettings({}, {{"clean", "pii"}, {"window", "4096"}}));
        driver.openSample();
        const QList<QAction*> entries = qobject_cast<QMenu*>(driver.find<QAction>("Papers").parent())->actions();
        for (QAction* entry : entries) {
            const Recipe before = driver.session.recipe();
            entry->trigger();
            QVERIFY(entry->isSeparator() || driver.session.recipe() != before);
        }
        driver.trigger("Recursive, 500/80 Tokens");
        QVERIFY(driver.session.recipe() == withSettings({}, {{"strategy", "recursive"},
                                                             {"size", "500"},
                                                             {"overlap", "80"},
                                                             {"clean", "standard,pii"},
                                                             {"window", "4096"}}));
    }

    /// tests/python runs the other two forms.
    void theCopiedCommandLineMakesTheChunksOnScreen() {
        const test::Scratch folder;
        Driver driver(withSettings({}, {{"strategy", "recursive"},
                                        {"size", "9"},
                                        {"overlap", "2"},
                                        {"separators", "[\"\\n\", \"'s $\", \" \"]"},
                                        {"replace", R"([{"find": "(saw)s", "replace": "`$1`"}])"}}));
        driver.open(folder.write("the depot's $list.md", "# Tools\nWe lend saws to all who live here, and it's $5."));
        driver.trigger("Command Line");

        qputenv("SOURCE_DATE_EPOCH", "0");
        qputenv("PATH", QByteArray::fromStdString(test::program("").string()) + ':' + qgetenv("PATH"));
        std::string shown;
        writeJsonLines(driver.session.result(), {}, [&](std::string_view line) { shown += line; });
        QCOMPARE(test::run("sh", {"-c", QApplication::clipboard()->text()}).out, q(shown));

        driver.trigger("LangChain Loader");
        QVERIFY(QApplication::clipboard()->text().contains("ChunkscopeLoader(\"/"));
        driver.trigger("LlamaIndex");
        QVERIFY(QApplication::clipboard()->text().contains("ChunkscopeNodeParser(recipe)"));
        driver.trigger("LangChain Splitter");
        QVERIFY(QApplication::clipboard()->text().contains("chunk_size=9,"));
        for (const Choice& strategy : findOption("strategy").choices) {
            driver.choose("strategy", q(strategy.name));
            driver.trigger("LangChain Splitter");
            QVERIFY(QApplication::clipboard()->text().contains(
                strategy.name == "recursive" ? "RecursiveCharacterTextSplitter" : "ChunkscopeSplitter"));
        }
    }

    void savesTheViewAsAPicture() {
        const test::Scratch folder;
        Driver user(test::sized(96));
        QVERIFY(!user.find<QAction>("Save View as Picture").isEnabled());
        user.openSample();
        user.trigger("Save View as Picture");
        user.chooseFile(folder.path() / "slide");
        const QImage picture(q((folder.path() / "slide.png").string()));
        QCOMPARE(picture.height(), 2 * user.text().height());
        const QRectF box = user.text().boxes(user.session.result().chunks()[1].span).front();
        QCOMPARE(picture.pixelColor(2 * box.topRight().toPoint() + QPoint(-4, 2)), theme().chunk(1).fill);
    }
};

QTEST_MAIN(LearningTest)
#include "test.moc"
