#include "core/lessons/bundled.h"
#include "core/lessons/figures.h"
#include "core/lessons/lesson.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

using namespace chunkscope;
using test::q;

namespace {

QString filledText(const LessonStep& step) {
    Pipeline pipeline(step.document.load(step.recipe.read));
    const Result result = pipeline.inspect(step.recipe);
    FigureSource source{result,      pipeline,  chunkOf(result, step.show), step.show, step.questions,
                        step.budget, step.query};
    std::string text;
    for (const TextRun& run : withFigures(step.text, &source))
        text += run.text;
    return q(text);
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole() {
        const Lesson lesson = loadLesson(test::dataFile("lessons/format-1.json"));
        QCOMPARE(lesson.steps.size(), 3U);
        const LessonStep& first = lesson.steps[0];
        QVERIFY(first.document.path == test::dataFile("lessons/notice.txt"));
        QCOMPARE(q({first.view, first.table, first.section, first.show}).join('|'),
                 "chunks|Questions|Chunk|four weeks");
        QCOMPARE(first.budget, 32U);
        QCOMPARE(first.questions.size(), 1U);
        QCOMPARE(filledText(first), "Of 3 chunks, 2 end inside a sentence.");

        const LessonStep& second = lesson.steps[1];
        QVERIFY(second.document == first.document && second.questions == first.questions);
        QVERIFY(second.recipe == Recipe() && second.budget == 0 && second.show.empty());
        QVERIFY(isBundledSample(*lesson.steps[2].document.source));
    }

    void format2OpensWhole() {
        const Lesson lesson = loadLesson(test::dataFile("lessons/format-2.json"));
        const LessonStep& first = lesson.steps.at(0);
        QVERIFY(first.compare == (std::vector{withSettings({}, {{"size", "16"}}),
                                              withSettings({}, {{"size", "32"}, {"clean", "none"}})}));
        QCOMPARE(q(first.questions.at(0).evidence), QStringList{"four weeks"});
        QCOMPARE(filledText(first), "The answer is at rank 1.");
        QCOMPARE(q(lesson.steps.at(1).document.source->bytes), "# Keys\nLeave them at the desk.");
    }

    void aStepDoesWithoutAModelThatIsMissing() {
        LessonStep step = loadLesson(test::dataFile("lessons/format-2.json")).steps.at(1);
        QCOMPARE(q(playable(step).text), "Words rank it.");
        QVERIFY(playable(step).recipe == withSettings({}, {{"size", "20"}}));
        step.recipe.retrieval.reranker.clear();
        QCOMPARE(q(playable(step).text), "The model ranks it.");
    }

    void aSavedLessonOpensAsItWas() {
        const test::Scratch folder;
        std::filesystem::copy(test::dataFile("lessons"), folder.path());
        std::vector lessons{loadLesson(folder.path() / "format-1.json"), loadLesson(folder.path() / "format-2.json"),
                            bundledLesson(tourLesson)};
        for (const std::string& name : bundledLessons())
            lessons.push_back(bundledLesson(name));
        for (const Lesson& lesson : lessons) {
            saveLesson(lesson, folder.path() / "saved.json");
            QVERIFY2(loadLesson(folder.path() / "saved.json") == lesson, lesson.title.c_str());
        }
    }

    void aSavedLessonMovesWithItsFolderAndHoldsNoPassword() {
        const test::Scratch folder;
        LessonStep step{.title = "A", .text = "a", .document = {folder.write("old/texts/a.txt", "Words.")}};
        step.recipe.read.password = "sesame";
        saveLesson({"T", "", {step}}, folder.path() / "old/lesson.json");
        std::filesystem::rename(folder.path() / "old", folder.path() / "new");
        QVERIFY(loadLesson(folder.path() / "new/lesson.json").steps[0].document.path ==
                folder.path() / "new/texts/a.txt");
        QVERIFY(!q(readFile(folder.path() / "new/lesson.json")).contains("sesame"));
    }

    void aLessonThatWouldNotOpenIsNotWritten() {
        const test::Scratch folder;
        const auto file = folder.write("lesson.json", "before");
        Lesson lesson = bundledLesson(tourLesson);
        lesson.steps[1].text = "{chunkz}";
        QVERIFY(q(test::errorOf([&] { saveLesson(lesson, file); }).value().cause()).startsWith("Step 2"));
        QCOMPARE(q(readFile(file)), "before");
    }

    void aWrongLessonGetsItsStepAndCause_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QString& field, const QString& cause) {
            QTest::newRow(name) << field << cause;
        };
        row("syntax", "\n\"view\"", "Line 2");
        row("field", R"("veiw": "tokens")", "Step 2: There is no field \"veiw\"");
        row("view", R"("view": "map")", "no view \"map\"");
        row("document", R"("document": "gone.pdf")", "gone.pdf");
        row("held text", R"("document": {"name": "a.md"})", "\"text\" must be");
        row("figure", R"("text": "{chunkz}")", "no figure {chunkz}");
        row("budget", R"("budget": "few")", "whole number");
        row("fraction", R"("budget": 1.5)", "whole number");
        row("huge", R"("budget": 1e999)", "too large");
        row("recipe", R"("recipe": {"size": 0})", "size");
        row("sides", R"("compare": [{}, {}, {}])", "one or two recipes");
        row("question", R"("questions": [7])", "Step 2");
        row("fallback", R"("without-model": "none")", "must be an object");
        row("depth", "\"recipe\": " + QString(100'000, '['), "nested too deeply");
    }

    void aWrongLessonGetsItsStepAndCause() {
        QFETCH(QString, field);
        QFETCH(QString, cause);
        const QString json =
            "{\"format\": 1, \"title\": \"T\", \"steps\": ["
            "{\"title\": \"A\", \"text\": \"a\", \"document\": \"handbook.md\"}, {\"title\": \"B\", \"text\": \"b\", " +
            field + "}]}";
        const test::Scratch folder;
        const auto file = folder.write("lesson.json", json.toStdString());
        const auto error = test::errorOf([&] { loadLesson(file, {"chunks"}); });
        QVERIFY(error);
        QVERIFY2(q(error->what()).contains("lesson.json") && q(error->what()).contains(cause), error->what());
    }

    void aNewerFormatIsRefusedAsSuch() {
        const auto error = test::errorOf([] { lessonFromJson("{\"format\": 3, \"slides\": []}", {}); });
        QCOMPARE(error.value().code(), ErrorCode::Unsupported);
    }
};

QTEST_APPLESS_MAIN(LessonFileTest)
#include "test.moc"
