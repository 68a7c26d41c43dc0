#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/shelves.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/driver.h"
#include "ui/features/tune/sweep/sweep_chart.h"
#include "ui/features/tune/sweep/sweep_grid.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/tuning.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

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

/// A folder of two documents, of which the second holds the shelves.
void openShelfFolder(Driver& user, const Scratch& folder, int count) {
    folder.write("docs/a.md", "Drills hum all day.");
    folder.write("docs/b.md", shelves(count));
    user.open(folder.path() / "docs");
    user.showView("tune");
    user.settle();
}

void pasteQuestions(Driver& user, const QString& lines) {
    user.click("Paste Questions");
    user.find<QPlainTextEdit>("pasted-questions").setPlainText(lines);
    user.click("Add Questions");
}

void press(Driver& user, Qt::Key key) {
    QTest::keyClick(user.find<RowTable>("Questions and misses").findChild<QTableView*>(), key);
    user.settle();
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
        user.chooseFile(folder.write("bad.jsonl", "{\"evidence\": [\"a\"]}\n{\"question\": \n"));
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

    void aFolderAndAPastedListLeadToARecipeAndAReport() {
        const Scratch folder;
        Driver user;
        openShelfFolder(user, folder, 40);
        QVERIFY(user.label("advice-reason").contains("rule of thumb") ||
                user.label("advice-notes").contains("rule of thumb"));
        QString asked;
        for (const Question& question : shelfQuestions(40))
            asked += q(question.question) + '\n';
        pasteQuestions(user, asked);
        QCOMPARE(user.find<QPushButton>("filter-unconfirmed").text(), "To confirm 40");
        QVERIFY(user.label("score-note").contains("40 of the 40") ||
                user.label("score-note").contains("model-labelled"));
        for (int question = 0; question < 40; ++question)
            press(user, Qt::Key_Return);
        QVERIFY(std::ranges::all_of(user.session.questions().all(), &Question::confirmed));
        QVERIFY(!user.label("score-note").contains("model-labelled"));

        user.enter("token-budget", "200");
        user.click("Run Sweep");
        QVERIFY2(user.label("advice").startsWith("Use "), qPrintable(user.label("advice")));
        const double before = user.session.tuning().scored().evaluation.scores.recall;
        user.click("Apply");
        QVERIFY(user.session.tuning().scored().evaluation.scores.recall > before);
        QVERIFY(user.label("advice").contains(q(describeInWords(user.session.recipe().chunk))));

        user.click("Save Report");
        user.chooseFile(folder.path() / "report.html");
        QVERIFY(q(readFile(folder.path() / "report.html")).contains(user.label("advice")));
        QCOMPARE(loadQuestions(folder.path() / "report.questions.jsonl").size(), 40U);
    }

    void keysConfirmRejectAndWidenSuggestions() {
        const Scratch folder;
        Driver user;
        openShelfFolder(user, folder, 30);
        pasteQuestions(user, "Which shelf has the key k17?\nWho repairs the saws?");
        const auto& questions = user.session.questions().all();
        const std::vector<Candidate> offered = questions[0].candidates;
        QVERIFY(offered.size() > 1 && q(offered[0].text).contains("k17"));
        press(user, Qt::Key_A);
        QVERIFY(questions[0].candidates[0].span.end > offered[0].span.end);
        press(user, Qt::Key_R);
        QCOMPARE(q(questions[0].candidates[0].text), q(offered[1].text));
        press(user, Qt::Key_1);
        QVERIFY(questions[0].confirmed);
        QCOMPARE(user.label("selected-question"), "Who repairs the saws?");
        press(user, Qt::Key_N);
        QVERIFY(questions[1].unanswerable);
        QVERIFY(user.session.project().current()->review.empty());
        user.trigger("Undo");
        QVERIFY(!questions[1].unanswerable);
    }

    void aMissSaysWhyAndOffersWhatFindsIt() {
        const Scratch folder;
        Driver user(withSettings({}, {{"unit", "sentences"}, {"size", "2"}, {"overlap", "0"}}));
        user.open(folder.write("a.md", shelves(12)));
        importQuestions(user, folder, {shelfQuestions(12)[5]});
        user.showView("tune");
        user.click("filter-missed");
        const auto& table = user.find<RowTable>("Questions and misses");
        QVERIFY2(table.cell(0, 3).text.contains("neighbour"), qPrintable(table.cell(0, 3).text));
        user.click("Try");
        QCOMPARE(table.cell(0, 3).text, "Found");
        user.trigger("Undo");
        user.click("This Answers It Too");
        QCOMPARE(user.session.questions().all()[0].otherAnswers.size(), 1U);
        QCOMPARE(user.label("score-recall"), "100.0%");
    }

    void anyPointOrCellAppliesAndASweepKnowsWhenItIsOutdated() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.md", shelves(30)));
        importQuestions(user, folder, shelfQuestions(30));
        user.enter("token-budget", "150");
        user.trigger("Sweep");
        auto& chart = user.find<SweepChart>();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.placeOf(*chart.points().front()).toPoint());
        user.settle();
        QCOMPARE(user.session.result().recipe.chunk.size, 64U);
        user.click("Grid");
        auto& grid = user.find<SweepGrid>();
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualItemRect(grid.item(1, 1)).center());
        user.settle();
        QCOMPARE(user.session.result().recipe.chunk.size, 128U);
        QVERIFY(grid.item(1, 1)->text().contains("yours"));
        QVERIFY(grid.item(1, 1)->toolTip().contains(user.label("score-recall")));
        QVERIFY(user.label("advice") != "Run the sweep again");
        user.enter("token-budget", "300");
        QCOMPARE(user.label("advice"), "Run the sweep again");
    }

    void aReopenedProjectHasItsScopeAndItsSweep() {
        const Scratch folder;
        QString advice;
        {
            Driver user;
            openShelfFolder(user, folder, 24);
            importQuestions(user, folder, shelfQuestions(24));
            user.enter("token-budget", "120");
            user.enter("sweep-sizes", "32, 64");
            advice = user.label("advice");
            saveProject(user.session.project().project(), folder.path() / "kb.chunkscope");
        }
        Driver user;
        user.open(folder.path() / "kb.chunkscope");
        QVERIFY(user.session.corpus().coversAll());
        QCOMPARE(user.session.tuning().budget(), 120U);
        user.showView("tune");
        user.settle();
        QCOMPARE(user.label("advice"), advice);
        QCOMPARE(user.find<QLineEdit>("sweep-sizes").text(), "32, 64");
        QVERIFY(!user.find<SweepChart>().points().empty());
        QVERIFY(!user.session.project().modified());
    }

    void draftsAreAskedForOnlyAfterConsentAndWaitForAPerson() {
        const Scratch folder;
        const MockServer server([](const auto&) {
            return chatReply("{\"question\": \"How often does someone grease the cutting tools?\", \"answer\": \"They "
                             "are oiled every week by the desk.\"}");
        });
        Driver user;
        openShelfFolder(user, folder, 20);
        user.click("Draft");
        user.find<QLineEdit>("chat-address").setText(q(server.url()));
        user.find<QSpinBox>("draft-count").setValue(1);
        QVERIFY(user.label("draft-consent").contains(q(server.url())) && server.requests().empty());
        user.click("Send and Draft");
        QCOMPARE(user.find<QPushButton>("filter-unconfirmed").text(), "To confirm 1");
        QCOMPARE(user.session.questions().all().at(0).origin, Origin::Drafted);
    }

    void aLocalModelGivesEstimatesDuringADragAndExactScoresAtRest() {
        const Scratch folder;
        Driver user(withSettings(
            sized(40),
            {{"embedding-model", writeTinyModel(folder.path() / "model", {.words = shelves(20) + " What opens"})},
             {"retriever", "dense"},
             {"cache", "off"}}));
        user.open(folder.write("a.md", shelves(20)));
        importQuestions(user, folder, shelfQuestions(20));
        QVERIFY(user.label("score-note").contains("dense") && !user.label("score-recall").contains("≈"));
        QStringList shown;
        connect(&user.session.tuning(), &Tuning::scoresChanged, this, [&] { shown << user.label("score-recall"); });
        user.enter("size", "17");
        QVERIFY2(shown.front().startsWith("≈") && !shown.back().startsWith("≈"), qPrintable(shown.join(' ')));
        user.trigger("Query");
        user.enter("query", "s7");
        QVERIFY(user.label("query-summary").startsWith("The search is dense."));
        user.session.tuning().disconnect(this);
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
        QCOMPARE(user.label("compare-Recall-2"), user.find<QLabel>("score-recall").text());
        QVERIFY(user.label("verdict").startsWith("B is ahead"));
        QCOMPARE(user.find<RowTable>("Questions won and lost")
                     .cell(user.find<RowTable>("Questions won and lost").rowCount() - 1, 0)
                     .text,
                 "▲ B won");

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

    void compareCountsTheFindingsThatTheirTabLists() {
        const Scratch folder;
        Driver user(sized(30));
        user.session.setOption("strategy", "paragraph");
        user.session.setOption("overlap", "0");
        const std::string notice =
            "Saws are lent for a week, and must come back clean, sharp and dry, with their case.\n\n";
        user.open(folder.write("a.md", notice + notice + notice + shelves(20)));
        QVERIFY(user.session.result().analysis->statistics.count(Finding::Duplicate) > 0);
        const auto listed = [&] { return QString::number(user.find<RowTable>("Findings").rowCount()); };
        const QString pinned = listed();
        user.trigger("Pin Recipe as A");
        user.enter("size", "12");
        QCOMPARE(user.label("compare-Findings-1"), pinned);
        QCOMPARE(user.label("compare-Findings-2"), listed());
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

    void queriesAndScoresSwitchBetweenThisDocumentAndAll() {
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
        user.settle();
        QCOMPARE(user.label("score-recall"), "100.0%");
        user.trigger("Query");
        user.enter("query", "s17");
        QTRY_VERIFY(user.session.source()->name == "b.md");
    }

    void scoresNeverChangeTheirSearchSilently() {
        const Scratch folder;
        std::atomic<bool> broken = false;
        const MockServer server(
            [&](const auto& request) { return broken ? MockServer::Reply{200, "<html>"} : answerAsModel(request); });
        Recipe recipe = sized(30);
        recipe.read.cache = false;
        recipe.retrieval = {Retriever::Dense, server.url(), "m"};
        Driver user(recipe);
        openShelfFolder(user, folder, 8);
        importQuestions(user, folder, shelfQuestions(8));
        QCOMPARE(user.label("score-recall"), "–");
        QVERIFY(server.requests().empty());

        user.session.endpoint().ask();
        user.click("Send");
        const QString recall = user.label("score-recall");
        QVERIFY(recall.endsWith('%') && user.label("score-note").contains("dense"));
        user.session.project().show("b.md");
        user.settle();
        QCOMPARE(user.label("score-recall"), recall);
        user.trigger("Pin Recipe as A");
        QVERIFY(user.label("compare-Neighbours-1").toDouble() > 0);

        user.showView("tune");
        broken = true;
        user.enter("size", "20");
        QCOMPARE(user.label("score-recall"), "–");
        QVERIFY(!user.label("score-note").contains("lexical"));
        QVERIFY(user.window.noticeText().contains(q(server.url())));
    }
};

QTEST_MAIN(TuningTest)
#include "test.moc"
