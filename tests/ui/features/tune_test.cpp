#include "core/retrieval/tuning/recommendation.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/shelves.h"
#include "tests/ui/support/driver.h"
#include "ui/features/tune/heat_map.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/tuning.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

enum Column { Whole = 3, Rank, Recall };

Span spanOf(const TextView& view, std::string_view words) {
    return {view.text().find(words), view.text().find(words) + words.size()};
}

QString hoverAt(const TextView& view, std::string_view words) {
    return view.hoverText(view.boxes(spanOf(view, words)).at(0).center());
}

void importQuestions(Driver& user, const Scratch& folder, const std::vector<Question>& questions) {
    saveQuestions(questions, folder.path() / "q.jsonl");
    user.trigger("Import Questions");
    user.chooseFile(folder.path() / "q.jsonl");
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void aPinIsScoredAndFollowsTheSliderAndCleaning() {
        const Scratch folder;
        Driver user(sized(64));
        user.open(folder.write("a.md", "Wide     gaps   here.\n\n" + shelves(20)));
        user.text().setSelection(spanOf(user.text(), "They are oiled every week by the desk. Its key is k2."));
        user.trigger("Pin Selection");
        auto& table = user.find<RowTable>("Questions");
        QCOMPARE(table.cell(0, Whole).text, "✓ whole");
        QCOMPARE(table.cell(0, Rank).text, "–");
        user.enter("question", "Where does k2 fit?");
        QCOMPARE(table.cell(0, Rank).text, "1");
        QCOMPARE(user.label("score-recall"), "100.0%");

        user.enter("size", "10");
        QCOMPARE(table.cell(0, Whole).text, "△ cut");
        user.session.setOption("clean", "none");
        user.settle();
        QVERIFY(hoverAt(user.text(), "k2").contains("Answers: Where does k2 fit?"));
        QVERIFY(!hoverAt(user.text(), "Shelf s3").contains("Answers"));

        user.text().setSelection(spanOf(user.text(), "Shelf s2"));
        user.trigger("Add Selection to Question");
        QCOMPARE(table.cell(0, Whole).text, "△ 1 of 2");
        user.trigger("Export Questions");
        user.chooseFile(folder.path() / "out.jsonl");
        QCOMPARE(loadQuestions(folder.path() / "out.jsonl"), user.session.questions().all());
        user.trigger("Remove Question");
        QCOMPARE(table.rowCount(), 0);
        user.trigger("Undo");
        QCOMPARE(table.rowCount(), 1);
    }

    void importsSayWhatIsWrongOrMissing() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", shelves(3)));
        for (int twice = 0; twice < 2; ++twice)
            importQuestions(user, folder, {{"saws", {"Shelf s1"}}, {"Where?", {"Not anywhere."}}});
        QCOMPARE(user.find<RowTable>("Questions").cell(1, Whole).text, "▲ not found");
        QVERIFY(user.label("score-note").contains("not scored: 1 passage"));
        user.trigger("Import Questions");
        user.chooseFile(folder.write("bad.jsonl", "{\"evidence\": [\"a\"]}\n{\"question\": \"b\"}\n"));
        QVERIFY(user.window.noticeText().contains("Line 2"));
        QCOMPARE(user.session.questions().all().size(), 2);
    }

    void aQueryLightsUpItsChunksAndCountsItsPrompt() {
        const Scratch folder;
        Driver user(sized(30));
        user.open(folder.write("a.md", shelves(200)));
        user.trigger("Query");
        user.enter("query", "saws on s150");
        QCOMPARE(user.find<RowTable>("Retrieved chunks").rowCount(), 5);
        QVERIFY(hoverAt(user.text(), "s150").contains("rank 1"));
        QVERIFY(user.find<QPlainTextEdit>("prompt").toPlainText().contains("Question: saws on s150"));
        QVERIFY(user.label("query-summary").contains("lexical") && user.label("query-summary").contains("to spare"));
        user.enter("window", "1250");
        QVERIFY(user.label("query-summary").contains("more than fit"));
    }

    void aSweepFillsCellsThatApply() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", shelves(60)));
        user.trigger("Sweep");
        auto& map = user.find<HeatMap>();
        QCOMPARE(map.tiles().size(), 108);
        QVERIFY(user.label("recommendation").isEmpty());

        importQuestions(user, folder, shelfQuestions(60));
        user.enter("token-budget", "70");
        QVERIFY(user.label("sweep-note").contains("Sweep again"));
        user.click("Sweep");
        const HeatMap::Tile tile = map.tiles()[40];
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.boxOf(tile).center());
        user.settle();
        QCOMPARE(user.session.result().recipe.chunk, tile.options);
        QVERIFY(tile.tip.contains("Recall: " + user.label("score-recall")));
        QTest::keyClick(&map, Qt::Key_Down);
        QTest::keyClick(&map, Qt::Key_Return);
        QCOMPARE(user.session.recipe().chunk, map.tiles()[41].options);

        user.click("Apply Recommended");
        QCOMPARE(user.session.recipe().chunk.size, 64);
        QVERIFY(user.label("recommendation").contains(q(describe(user.session.recipe().chunk))));
        user.trigger("Undo");
        QCOMPARE(user.session.recipe().chunk, map.tiles()[41].options);
    }

    void aSweepShowsOnlyBesideItsDocument() {
        const Scratch folder;
        Driver user;
        const auto swept = folder.write("a.md", shelves(10));
        user.open(swept);
        user.trigger("Sweep");
        const auto& map = user.find<HeatMap>();
        QVERIFY(map.isVisible());
        user.open(folder.write("b.md", shelves(12)));
        QVERIFY(!map.isVisible());
        QVERIFY(user.label("sweep-note").startsWith("Measures"));
        user.open(swept);
        QVERIFY(map.isVisible());
    }

    void comparesAPinnedRecipeWithTheOneBeingTuned() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", "Wide" + std::string(90, ' ') + "gap.\n\n" + shelves(200)));
        importQuestions(user, folder, shelfQuestions(200));
        user.enter("token-budget", "70");
        const QString chunks = QString::number(user.session.result().chunks().size());
        user.trigger("Pin Recipe as A");
        QCOMPARE(user.currentView(), "compare");
        QCOMPARE(user.label("compare-Chunks-3"), "=");

        user.session.setOption("clean", "none");
        user.enter("size", "64");
        QCOMPARE(user.label("compare-Chunks-1"), chunks);
        QCOMPARE(user.label("compare-Chunks-2"), QString::number(user.session.result().chunks().size()));
        QCOMPARE(user.label("compare-Recall-2"), user.label("score-recall"));
        QVERIFY(user.label("verdict").startsWith("B is ahead"));

        auto& a = user.find<TextView>("text-A");
        auto& b = user.find<TextView>("text-B");
        a.scrollTo(spanOf(a, "Shelf s90 ").start);
        QCOMPARE(b.topOffset(), spanOf(b, "Shelf s90 ").start);
        QVERIFY(a.topOffset() != b.topOffset());
        a.scrollBy(7);
        QCOMPARE(b.boxes(spanOf(b, "s92 ")).at(0).top(), a.boxes(spanOf(a, "s92 ")).at(0).top());
        user.trigger("Go Back to A");
        QCOMPARE(user.session.recipe(), Recipe());
    }

    void comparesWithAnotherToolsChunks() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", "Saws are lent.\n\nDrills hum.\n\nLadders lean."));
        user.trigger("Load Chunks as A");
        user.chooseFile(folder.write("theirs.jsonl", R"({"page_content": "Saws are lent."}
{"page_content": "Accept all cookies"}
{"page_content": "Ladders lean."})"));
        QCOMPARE(user.label("compare-Chunks-1"), "2");
        QCOMPARE(user.label("compare-Lost-1"), "11");
        QCOMPARE(user.find<RowTable>("Losses of A").cell(0, 1).text, "Accept all cookies");
        QVERIFY(hoverAt(user.find<TextView>("text-A"), "Drills").contains("Lost"));
    }

    void queriesAndTheSweepSwitchBetweenThisDocumentAndAll() {
        const Scratch folder;
        folder.write("docs/a.md", "Drills hum all day.");
        folder.write("docs/b.md", shelves(30));
        Driver user(sized(30));
        user.session.project().replace(projectOf(folder.path() / "docs", sized(30)), {});
        user.settle();
        std::vector<Question> questions = shelfQuestions(30);
        for (Question& question : questions)
            question.docId = "b.md";
        importQuestions(user, folder, questions);
        QCOMPARE(user.find<RowTable>("Questions").cell(0, Whole).text, "other document");

        user.session.corpus().setCoversAll(true);
        user.session.setOption("size", "40");
        user.click("Sweep");
        QTRY_VERIFY(user.label("sweep-note").startsWith("In 2 documents"));
        QCOMPARE(user.label("score-recall"), "100.0%");
        user.click("Apply Recommended");
        user.trigger("Query");
        user.enter("query", "s17");
        QTRY_VERIFY(user.session.source()->name == "b.md");
        QTRY_VERIFY(user.label("sweep-note").startsWith("In 2 documents"));
    }

    void embeddingsRankAfterConsentAndLexicalScoresOutliveThem() {
        const Scratch folder;
        std::atomic<bool> broken = false;
        const MockServer server(
            [&](const auto& request) { return broken ? MockServer::Reply{200, "<html>"} : answerAsModel(request); });
        Recipe recipe = sized(30);
        recipe.read.cache = false;
        recipe.retrieval = {Retriever::Hybrid, server.url(), "m"};
        Driver user(recipe);
        user.open(folder.write("a.md", shelves(8)));
        importQuestions(user, folder, shelfQuestions(8));
        user.click("Sweep");
        user.trigger("Pin Recipe as A");
        QVERIFY(user.label("score-note").contains("lexical") && server.requests().empty());

        user.click("Connect");
        user.click("Send");
        QVERIFY(user.label("score-note").contains("hybrid"));
        QVERIFY(user.label("compare-Neighbours-1").toDouble() > 0);
        broken = true;
        user.click("Sweep");
        QTRY_VERIFY(user.label("sweep-note").contains("lexical") && user.label("score-note").contains("lexical"));
        QVERIFY(user.window.noticeText().contains(q(server.url())));
    }
};

QTEST_MAIN(TuningTest)
#include "test.moc"
