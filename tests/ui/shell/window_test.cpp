#include "core/export/records.h"
#include "core/pipeline/pipeline.h"
#include "core/read/decode.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/mock_server.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/command_line.h"
#include "ui/features/chunks/histogram.h"
#include "ui/session/sample.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>
#include <QThread>
#include <QUndoStack>

#include <fmt/format.h>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

std::string numberedParagraphs(int count, const std::string& gap = " ") {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += fmt::format("Shelf {0}{1}holds saws.{1}Each is lent for a week.\n\n", i, gap);
    return text;
}

Result freshRun(const Session& session) {
    return Pipeline(session.source()).inspect(session.recipe());
}

void clickRow(RowTable& table, int rowInSight) {
    auto* view = table.findChild<QTableView*>();
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                      view->visualRect(view->model()->index(rowInSight, 0)).center());
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("SOURCE_DATE_EPOCH", "0"); }

    void opensDragsSelectsAndExports() {
        const Scratch folder;
        Driver user;
        user.trigger("Open");
        user.chooseFile(folder.write("hand book.md", sampleSource()->bytes));
        const std::size_t before = user.session.result().chunks().size();

        auto& slider = user.find<QSlider>("size-slider");
        user.drag(slider, 0.3);
        user.settle();
        QVERIFY(slider.isSliderDown());
        QVERIFY(user.session.result().chunks().size() > before);
        user.release(slider);
        QCOMPARE(user.label("total-chunks"), QString::number(user.session.result().chunks().size()));

        const Span second = user.session.result().chunks()[1].span;
        QTest::mouseClick(user.text().viewport(), Qt::LeftButton, {}, user.pointOf(second.start + 4));
        QCOMPARE(user.session.selected(), 1U);
        QCOMPARE(user.find<RowTable>("Chunks").currentRow(), 1U);
        QVERIFY(!user.label("why-end").isEmpty());

        user.trigger("Export");
        user.chooseFile(folder.path() / "out");
        std::string expected;
        writeJsonLines(freshRun(user.session), {}, [&](std::string_view line) { expected += line; });
        QCOMPARE(q(readFile(folder.path() / "out.jsonl")), q(expected));
    }

    void neverExportsOverTheDocument() {
        const Scratch folder;
        Driver user;
        const auto file = folder.write("a.txt", "Saws are lent.");
        user.open(file);
        user.trigger("Export");
        user.chooseFile(file);
        QVERIFY(user.window.noticeText().contains("would replace this file"));
        QCOMPARE(q(readFile(file)), "Saws are lent.");
    }

    void aDragIsOneUndoStepAndKeepsThePlace() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.txt", numberedParagraphs(2000)));
        user.text().scrollTo(30'000);
        const std::size_t top = user.text().visibleSpan().start;
        auto& slider = user.find<QSlider>("size-slider");
        for (int step = 1; step < 40; ++step)
            user.drag(slider, step / 80.0);
        user.release(slider);
        QVERIFY(*user.session.result().set == *freshRun(user.session).set);
        QCOMPARE(user.text().visibleSpan().start, top);
        QCOMPARE(user.session.undoStack().count(), 1);

        const std::size_t dragged = user.session.recipe().chunk.size;
        user.trigger("Undo");
        QCOMPARE(user.session.result().recipe.chunk.size, 512U);
        QCOMPARE(user.find<QSpinBox>("size").value(), 512);
        user.trigger("Redo");
        QCOMPARE(user.session.result().recipe.chunk.size, dragged);
    }

    void controlsCannotBeMadeInvalid() {
        Driver user;
        user.openSample();
        user.enter("overlap", "100");
        auto& slider = user.find<QSlider>("size-slider");
        user.drag(slider, 0);
        QVERIFY(user.session.recipe().chunk.overlap.value < user.session.recipe().chunk.size);
        user.drag(slider, 0.7);
        user.release(slider);
        QCOMPARE(user.session.recipe().chunk.overlap.value, 100U);
        user.enter("size", "1");
        user.enter("overlap", "9");
        QCOMPARE(user.session.result().recipe.chunk.overlap.of(1), 0U);
        QCOMPARE(user.window.noticeText(), "");

        user.click("fold-More chunking");
        QVERIFY(!user.find<QLineEdit>("separators").isVisible());
        user.choose("strategy", "recursive");
        QVERIFY(user.find<QLineEdit>("separators").isVisible());
        QVERIFY(!user.find<QSpinBox>("min-size").isVisible());
        const QString separators = user.find<QLineEdit>("separators").text();
        user.enter("separators", "[oops");
        QVERIFY(user.window.noticeText().contains("JSON array"));
        QCOMPARE(user.find<QLineEdit>("separators").text(), separators);
    }

    void selectingAnywhereSelectsEverywhere() {
        Driver user(sized(48));
        auto& table = user.find<RowTable>("Chunks");
        const QAbstractItemModelTester tester(table.findChild<QTableView*>()->model());
        user.openSample();
        const std::vector<Chunk> chunks = user.session.result().chunks();
        clickRow(table, 2);
        QCOMPARE(user.session.selected(), 2U);
        QTest::keyClick(table.focusProxy(), Qt::Key_End);
        QCOMPARE(user.session.selected(), chunks.size() - 1);
        QVERIFY(user.text().visibleSpan().contains(chunks.back().span));
        QTest::keyClick(&user.window, Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(table.currentRow(), chunks.size() - 2);

        QTest::mouseClick(&user.find<QWidget>("minimap"), Qt::LeftButton, {}, QPoint(5, 1));
        QCOMPARE(user.session.selected(), 0U);
        QCOMPARE(user.text().visibleSpan().start, 0U);
        const QPoint label(30, user.pointOf(chunks[1].span.start).y());
        QVERIFY(user.text().hoverText(label).startsWith("Chunk #1"));
        QTest::mouseClick(user.text().viewport(), Qt::LeftButton, {}, label);
        QCOMPARE(table.currentRow(), 1U);

        auto& histogram = user.find<Histogram>();
        const auto& bars = histogram.bars();
        const auto bar = std::find_if(bars.begin(), bars.end(), [](const auto& each) { return each.chunks > 0; });
        const auto x = histogram.width() * (2 * (bar - bars.begin()) + 1) / (2 * std::ssize(bars));
        QTest::mouseClick(&histogram, Qt::LeftButton, {}, QPoint(static_cast<int>(x), 30));
        user.settle();
        QVERIFY(chunks[*user.session.selected()].size <= bar->largest);
    }

    void theTableSortsAndStaysSorted() {
        Driver user(sized(48));
        user.openSample();
        auto& table = user.find<RowTable>("Chunks");
        QHeaderView* header = table.findChild<QTableView*>()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, QPoint(header->sectionViewportPosition(1) + 20, 8));
        user.settle();
        clickRow(table, 0);
        QCOMPARE(user.session.result().chunks()[*user.session.selected()].size,
                 user.session.result().analysis->statistics.minSize());
        user.enter("size", "70");
        QCOMPARE(table.rowCount(), user.session.result().chunks().size());
        for (std::size_t row = 1; row < table.rowCount(); ++row)
            QVERIFY(table.cell(row - 1, 1).text.toInt() <= table.cell(row, 1).text.toInt());

        QTest::keyClicks(table.focusProxy(), "sr");
        user.settle();
        QVERIFY(table.cell(0, 3).text.toInt() > 0);
        for (std::size_t row = 1; row < table.rowCount(); ++row)
            QVERIFY(table.cell(row - 1, 3).text.toInt() >= table.cell(row, 3).text.toInt());
    }

    void showsWhatTheEmbedderCutsOffAndWhatItCosts() {
        Driver user(sized(96));
        user.openSample();
        const QImage before = user.text().grab().toImage();
        user.enter("input-limit", "30");
        QVERIFY(user.text().grab().toImage() != before);
        const Statistics& totals = user.session.result().analysis->statistics;
        QVERIFY(user.label("Truncated by the model").startsWith(QString::number(totals.truncatedTokens)));

        auto& findings = user.find<RowTable>("Findings");
        user.window.panels().showTable(&findings);
        user.settle();
        clickRow(findings, 2);
        const Span tail = user.session.result().analysis->chunks[*user.session.selected()].truncated;
        QCOMPARE(findings.cell(2, 0).text, QString::number(*user.session.selected()));
        QVERIFY(user.text().hoverText(user.pointOf(tail.end - 2)).contains("is truncated"));

        user.enter("price", "10000");
        QCOMPARE(user.label("Cost to embed").toDouble(),
                 user.session.result().analysis->statistics.chunkTokens / 100.0);
    }

    void theTotalsAddUp() {
        Driver user(sized(96));
        user.enter("overlap", "20");
        user.openSample();
        std::vector<std::size_t> figures;
        for (const auto& match : QRegularExpression("[0-9,]+").globalMatch(user.label("token-sum")))
            figures.push_back(match.captured().remove(',').toULongLong());
        QCOMPARE(figures.size(), 4U);
        QCOMPARE(figures[0], user.session.result().analysis->statistics.chunkTokens);
        QCOMPARE(figures[1] + figures[2] + figures[3], figures[0]);
        QVERIFY(figures[2] > 0 && figures[3] > 0);
        QCOMPARE(user.label("total-added"),
                 QString("+%1%").arg(qRound(100.0 * (figures[2] + figures[3]) / figures[1])));
    }

    void adviceFitsTheRecipe() {
        const Scratch folder;
        std::string table = "| Tool | Fee |\n|---|---|\n";
        for (int row = 0; row < 200; ++row)
            table += fmt::format("| Saw {0} | {0} euros |\n", row);
        Driver user(sized(128));
        user.open(folder.write("fees.md", table));
        QVERIFY(user.find<QAbstractButton>("Keep Whole").isVisible());
        QVERIFY(user.label("chunk-findings").startsWith("Table cut"));
        QVERIFY(!user.label("chunk-findings").contains("Use structure", Qt::CaseInsensitive));
        QVERIFY(user.label("chunk-findings").endsWith(user.find<RowTable>("Findings").cell(0, 2).text));
        user.enter("input-limit", "256");
        QVERIFY(!user.find<QAbstractButton>("Keep Whole").isVisible());
    }

    void labelsEstimatesAndCountsThePrompt() {
        Driver user;
        user.openSample();
        user.find<QPlainTextEdit>("system-prompt").insertPlainText("Answer in one word.");
        user.settle();
        QCOMPARE(user.session.result().budget.system, 5U);
        QVERIFY(user.label("budget-system").endsWith('5'));
        user.choose("model", "phi4");
        QCOMPARE(user.find<QSpinBox>("window").value(), 16384);
        QVERIFY(user.label("budget-summary").contains("approximate"));
        user.choose("tokenizer", "estimate-words");
        QVERIFY(user.label("status").contains("estimated tokens"));
        QVERIFY(user.label("Size").contains("estimated"));
    }

    void tickingARuleKeepsThePlace() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.txt", numberedParagraphs(500, "      ")));
        user.showView("cleaning");
        QVERIFY(user.label("figures-whitespace").endsWith("tokens saved"));
        user.showView("chunks");
        QVERIFY(user.label("status").contains("before cleaning"));
        user.text().scrollTo(user.text().text().find("Shelf 300"));
        user.click("rule-whitespace");
        QVERIFY(user.text().visibleSpan().of(user.text().text()).starts_with("Shelf 300      holds"));
        QCOMPARE(user.find<QComboBox>("clean").currentIndex(), -1);
        user.showView("cleaning");
        QCOMPARE(user.label("flatten-note"), "");
        user.click("rule-flatten");
        QVERIFY(user.label("flatten-note").contains("paragraph"));
        user.showView("chunks");
        QVERIFY(user.text().visibleSpan().contains(user.text().text().find("Shelf 300")));
    }

    void reloadsAFileThatChanges() {
        const Scratch folder;
        Driver user;
        const auto file = folder.write("a.txt", numberedParagraphs(300));
        user.open(file);
        user.text().scrollTo(5000);
        const std::size_t top = user.text().visibleSpan().start;
        for (const std::string ending : {"First change.", "Second change."}) {
            writeFile(file, numberedParagraphs(300) + ending);
            QTRY_VERIFY_WITH_TIMEOUT(user.text().text().ends_with(ending), 30'000);
        }
        QCOMPARE(user.text().visibleSpan().start, top);
    }

    void chunksFollowTypingAndPasting() {
        Driver user;
        user.trigger("Type Text");
        QTest::keyClicks(&user.find<QPlainTextEdit>("typed-text"), "# Saws");
        user.settle();
        QCOMPARE(q(user.session.result().text()), "# Saws");
        QCOMPARE(q(user.session.result().document().format), "markdown");
        user.choose("typed-format", "typed.txt");
        QCOMPARE(q(user.session.result().document().format), "text");

        QApplication::clipboard()->setText("One.\n\nTwo\u00A0more.");
        user.trigger("Paste as Document");
        QCOMPARE(q(user.session.source()->bytes), "One.\n\nTwo\u00A0more.");
        QApplication::clipboard()->setText(q(numberedParagraphs(6000)));
        user.trigger("Paste as Document");
        QCOMPARE(user.session.source()->bytes.size(), numberedParagraphs(6000).size());
    }

    void findsAndCopies() {
        Driver user(sized(96));
        user.openSample();
        user.enter("find", "CHAINSAWS");
        QCOMPARE(user.label("find-count"), "1 of 1");
        QVERIFY(user.text().visibleSpan().contains(user.text().selection()));
        QVERIFY(user.session.result().chunks()[*user.session.selected()].span.contains(user.text().selection()));
        user.trigger("Copy");
        QCOMPARE(QApplication::clipboard()->text(), "Chainsaws");
        user.trigger("Copy Chunk");
        QVERIFY(QApplication::clipboard()->text().contains("Chainsaws are not lent at all."));
        user.enter("find", "zebra");
        QCOMPARE(user.label("find-count"), "Not found");
    }

    void savesAndLoadsARecipe() {
        const Scratch folder;
        Driver user(sized(77));
        user.openSample();
        user.trigger("Save Recipe");
        user.chooseFile(folder.path() / "mine.json");
        user.trigger("Reset to Defaults");
        QCOMPARE(user.session.result().recipe.chunk.size, 512U);
        user.trigger("Load Recipe");
        user.chooseFile(folder.path() / "mine.json");
        QCOMPARE(user.session.result().recipe.chunk.size, 77U);
        user.trigger("Load Recipe");
        user.chooseFile(folder.write("bad.json", "{"));
        QVERIFY(user.window.noticeText().contains("bad.json"));
        QCOMPARE(user.session.recipe().chunk.size, 77U);
    }

    void aLoadedRecipeAsksBeforeItDownloads() {
        const Scratch folder;
        qputenv("HF_HOME", folder.path().c_str());
        const MockServer hub([](const auto&) { return MockServer::Reply{.status = 404}; });
        qputenv("HF_ENDPOINT", hub.url().c_str());
        qunsetenv("HF_HUB_OFFLINE");
        Recipe recipe;
        recipe.embedder.tokenizer = "hf:example/absent";
        saveRecipe(recipe, folder.path() / "theirs.json");
        Driver user;
        user.openSample();
        user.trigger("Load Recipe");
        user.chooseFile(folder.path() / "theirs.json");
        QVERIFY(user.window.noticeText().contains("Download"));
        QVERIFY(!user.session.failure());
        QVERIFY(hub.requests().empty());
        user.click("Download");
        QVERIFY(!hub.requests().empty());
        QVERIFY(user.session.failure());
        QVERIFY(user.session.hasChunks());
        user.click("Undo");
        QCOMPARE(user.window.noticeText(), "");
    }

    void slowWorkShowsItsTextFirstAndCanBeCancelled() {
        Driver user;
        user.session.setRunner([](Pipeline&, const Recipe&, bool, const Work& work) -> Result {
            for (;; QThread::msleep(1))
                work.report("Pondering", 0.5);
        });
        user.session.open({.source = sampleSource()});
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QAbstractButton>("Cancel").isVisible() && user.session.hasText(), 30'000);
        QVERIFY(user.text().text().starts_with("# Tool"));
        QVERIFY(!user.session.hasChunks());
        user.click("Cancel");
        QVERIFY(user.window.noticeText().startsWith("Stopped"));
    }

    void aVetoKeepsTheDocumentAndTheWindow() {
        const Scratch folder;
        Driver user;
        user.openSample();
        user.window.addVeto([] { return false; });
        user.open(folder.write("a.txt", "Other."));
        QCOMPARE(q(user.session.source()->name), "handbook.md");
        QVERIFY(!user.window.close());
    }

    void readsItsCommandLine() {
        const CommandLine command = parseCommandLine({"--size=64", "a.pdf", "--clean", "-hyphens", "--view", "chunks"});
        QCOMPARE(q(command.path.string()), "a.pdf");
        QCOMPARE(command.recipe.chunk.size, 64U);
        QVERIFY(!command.recipe.clean.rules.has(Rule::Hyphens));
        QVERIFY(hasSampleSizes(parseCommandLine({}).recipe.chunk) && parseCommandLine({}).sampleSizes);
        QVERIFY(!command.sampleSizes && !parseCommandLine({"--size", "96"}).sampleSizes);
        using Arguments = std::vector<std::string>;
        for (const Arguments& wrong : {Arguments{"--size"}, Arguments{"--size", "0"}, Arguments{"--colour", "red"},
                                       Arguments{"a", "b"}, Arguments{"--size", "8", "--overlap", "8"}})
            QCOMPARE(errorOf([&] { parseCommandLine(wrong); })->code(), ErrorCode::Option);
    }
};

QTEST_MAIN(WindowTest)
#include "test.moc"
