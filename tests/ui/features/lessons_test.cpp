#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/lessons/lesson.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"
#include "tests/ui/support/driver.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/tuning.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QClipboard>
#include <QMenu>
#include <QSlider>
#include <QTabWidget>
#include <QTextDocumentFragment>

using namespace chunkscope;
using namespace chunkscope::ui;
using test::Driver;
using test::q;

namespace {

const std::string teachersLesson = R"({"format": 1, "title": "Ours", "steps": [
            {"title": "Words", "text": "<i>{words:word}</i> & {}", "document": "ours.txt"}]})";

QString lessonText(Driver& driver) {
    return QTextDocumentFragment::fromHtml(driver.label("lesson-text")).toPlainText();
}

void start(Driver& driver, qsizetype index) {
    QList<QAction*> entries = driver.window.menus().menu(Menu::Learn).actions();
    entries.removeIf([](const QAction* entry) { return entry->isSeparator(); });
    entries.at(index + 1)->trigger();
    driver.settle();
}

/// The Cleaning view has the edits' marks among its words, so only the first word is looked for.
bool showsItsWords(Driver& driver, const LessonStep& step) {
    if (driver.textView(q(step.view)) == nullptr)
        return step.show.empty();
    const TextView& view = *driver.textView(q(step.view));
    const std::string words = step.view == "cleaning" ? step.show.substr(0, step.show.find(' ')) : step.show;
    return view.visibleSpan().of(view.text()).find(words) != std::string_view::npos;
}

void openLesson(Driver& driver, const std::filesystem::path& file) {
    driver.trigger("Open Lesson");
    driver.chooseFile(file);
    driver.settle();
}

} // namespace

class LearningTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonPlaysThrough_data() {
        QTest::addColumn<bool>("presented");
        QTest::newRow("window") << false;
        QTest::newRow("presentation") << true;
    }

    void everyLessonPlaysThrough() {
        QFETCH(bool, presented);
        Driver driver(test::sized(77));
        driver.openSample();
        if (presented)
            driver.trigger("Presentation");
        QCOMPARE(bundledLessons().size(), 8U);
        for (qsizetype i = 0; i < std::ssize(bundledLessons()); ++i) {
            start(driver, i);
            for (const LessonStep& step : bundledLesson(bundledLessons()[i]).steps) {
                const Result& result = driver.session.result();
                QVERIFY(driver.label("lesson-title").endsWith(q(step.title)));
                QVERIFY2(!lessonText(driver).contains(u'…') && !lessonText(driver).contains('{'), step.title.c_str());
                QVERIFY(result.recipe == step.recipe && result.source->bytes == step.document.source->bytes);
                QCOMPARE(driver.currentView(), q(step.view));
                const auto& tables = dynamic_cast<QTabWidget&>(driver.window.part(Part::Tables));
                QVERIFY(tables.tabText(tables.currentIndex()).startsWith(q(step.table)));
                QVERIFY(
                    result.chunks().at(driver.session.selected().value()).span.contains(result.text().find(step.show)));
                QTRY_VERIFY2(showsItsWords(driver, step), step.title.c_str());
                if (!step.section.empty())
                    QTRY_VERIFY2(!driver.window.panels().section(q(step.section))->visibleRegion().isEmpty(),
                                 step.title.c_str());
                if (!presented && q(step.text).contains("{recall}"))
                    QVERIFY2(lessonText(driver).contains(driver.label("score-recall")), step.title.c_str());
                driver.trigger("Next Step");
            }
            QVERIFY(driver.session.recipe() == test::sized(77));
            QVERIFY(driver.session.questions().all().empty());
            QCOMPARE(driver.session.tuning().retrieval().budget, defaultTokenBudget);
        }
    }

    void aFigureFollowsTheControls() {
        Driver driver;
        start(driver, 2);
        driver.enter("size", "25");
        const QString figures =
            QString("every 25 words. Of its %1 chunks").arg(driver.session.result().chunks().size());
        QVERIFY2(lessonText(driver).contains(figures), qPrintable(lessonText(driver)));
    }

    void aTeachersLessonUsesTheFilesBesideItAndItsTextStaysText() {
        const test::Scratch folder;
        folder.write("ours.txt", "One two three.");
        Driver driver;
        openLesson(driver, folder.write("lesson.json", "\xEF\xBB\xBF" + teachersLesson));
        QCOMPARE(lessonText(driver), "<i>3 words</i> & {}");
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

    void presentsAndPutsEverythingBack() {
        Driver user(test::sized(96));
        user.openSample();
        user.trigger("Tables");
        const QSize size = user.window.size();
        user.trigger("Presentation");
        QVERIFY(user.window.isFullScreen());
        QVERIFY(!user.window.part(Part::Left).isVisible());
        QVERIFY(QFontInfo(user.text().textFont()).pixelSize() >= 20);
        auto& bar = user.find<QWidget>("presentation");
        QVERIFY(bar.minimumSizeHint().width() <= 1024);
        QVERIFY(bar.findChild<QWidget*>("budget-bar")->isVisible());

        auto& slider = *bar.findChild<QSlider*>("size-slider");
        user.drag(slider, 0.2);
        user.release(slider);
        QVERIFY(user.session.result().recipe.chunk.size < 96);
        QVERIFY(user.label("presentation-totals").startsWith(QString::number(user.session.result().chunks().size())));

        QTest::keyClick(&user.window, Qt::Key_Escape);
        user.settle();
        QCOMPARE(user.window.size(), size);
        QCOMPARE(user.text().zoom(), 1.0);
        QVERIFY(user.window.part(Part::Left).isVisible());
        QVERIFY(!user.window.part(Part::Tables).isVisible());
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
