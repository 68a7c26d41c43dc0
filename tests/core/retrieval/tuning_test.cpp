#include "core/retrieval/time_left.h"
#include "core/retrieval/tuning/advice.h"
#include "core/retrieval/tuning/charts.h"
#include "core/retrieval/tuning/remedies.h"
#include "core/retrieval/tuning/saved_tuning.h"
#include "tests/core/retrieval/collections.h"

#include <random>
#include <set>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

using Verdict = Recommendation::Verdict;

SweepPlan shelfPlan(int count) {
    return {tunable(shelves(count)),
            {},
            withLists(usualGrid({}), "", "40,12,40", "0,20"),
            shelfQuestions(count),
            {.budget = 30}};
}

/// A sweep of the usual grid in which each recipe finds each question by chance, with the odds that `odds` gives it.
Sweep inventedSweep(std::size_t questions, const ChunkOptions& current,
                    const std::function<double(const ChunkOptions&)>& odds, unsigned seed = 1) {
    std::mt19937 random(seed);
    Sweep sweep{.grid = usualGrid({})};
    for (const ChunkOptions& options : sweep.grid.cells({})) {
        Trial& trial =
            sweep.trials.emplace_back(Trial{options, {.chunkTokens = 9000 + sweep.trials.size()}, {{.budget = 1000}}});
        for (std::size_t i = 0; i < questions; ++i)
            trial.evaluation.questions.push_back(
                {.passages = 1,
                 .asked = true,
                 .recall = static_cast<double>(random() % 1000) < 1000 * odds(options) ? 1.0 : 0.0});
        trial.evaluation.scores = meanOf(trial.evaluation.questions);
        if (options == current)
            sweep.current = trial;
    }
    for (std::uint32_t i = 0; i < questions; ++i)
        sweep.wordings.push_back(i);
    return sweep;
}

QString wordsOf(const Sweep& sweep) {
    const Advice advice = adviceOf(recommend(sweep), sweep, {});
    return q(advice.headline) + ". " + q(advice.reason) + q(advice.notes).join(' ');
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void aSweepEqualsItsRecipesRunAlone() {
        std::size_t told = 0;
        const Sweep done = runSweep(shelfPlan(40), {}, [&](const Sweep& soFar) { told += soFar.partial ? 1 : 0; });
        QCOMPARE(told, 6 * 3 + 1);
        for (const Trial& trial : done.trials) {
            const Collection alone{{"a.md", Pipeline(Source{"a.md", shelves(40)}).run({.chunk = trial.options})}};
            QCOMPARE(trial.statistics, statisticsOf(alone));
            QCOMPARE(trial.evaluation.scores.recall,
                     Scorer().evaluate(alone, shelfQuestions(40), {.budget = 30}).scores.recall);
        }
        const Recommendation answer = recommend(done).value();
        QCOMPARE(answer.advised(done).evaluation.scores.recall, 1.0);
        QVERIFY(answer.verdict == Verdict::Switch && answer.lead.low > 0);
    }

    void aCancelledSweepKeepsWhatIsDoneAndGoesOn() {
        std::stop_source stop;
        SweepPlan plan = shelfPlan(10);
        QVERIFY_THROWS_EXCEPTION(Cancelled, runSweep(plan, {stop.get_token()}, [&](const Sweep& soFar) {
                                     plan.earlier = soFar;
                                     stop.request_stop();
                                 }));
        QVERIFY(!plan.earlier.value().trials.empty() && !recommend(*plan.earlier));
        plan.earlier->trials.front().statistics.chunks = 999;
        const auto isKept = [](const Trial& trial) { return trial.statistics.chunks == 999; };
        QVERIFY(std::ranges::any_of(runSweep(plan).trials, isKept));
        plan.retrieval.budget = 31;
        QVERIFY(std::ranges::none_of(runSweep(plan).trials, isKept));
    }

    void aDenseSweepEmbedsAtMostSixTimesTheText() {
        REQUIRE_CORPUS();
        const auto model = std::make_shared<CountingEmbedder>();
        std::vector<Question> questions = loadQuestions(corpusFile("retrieval/pubmed.questions.jsonl"));
        questions.resize(20);
        const Source source = loadSource(corpusFile("retrieval/pubmed.md"));
        const Grid grid = withLists(usualGrid({}), "structure,window", "", "0,20%");
        double share = 0;
        const Work work{{}, [&](std::string_view, double done) { share = done + 1e-9 >= share ? done : 2; }};
        const Sweep done =
            runSweep({{{"a.md", Pipeline(source)}}, {}, grid, questions, {Retriever::Dense, model, 5, 1000}}, work);
        std::size_t tokens = 0;
        for (const std::string& text : model->computed())
            tokens += loadTokenizer("cl100k_base")->count(text);
        const double times = static_cast<double>(tokens) / static_cast<double>(done.current.statistics.textTokens);
        qInfo("The sweep embedded %.2f times the text.", times);
        QVERIFY(times <= 6 && share <= 1);

        const Trial& chosen = done.trials[recommend(done).value().chosen];
        QVERIFY(!done.current.evaluation.isEstimate() && !chosen.evaluation.isEstimate());
        const Collection alone{{"a.md", Pipeline(source).run({.chunk = chosen.options})}};
        QCOMPARE(chosen.evaluation.scores.recall,
                 Scorer().evaluate(alone, questions, chosen.evaluation.retrieval).scores.recall);
        QVERIFY(wordsOf(done).contains("are estimates"));
    }

    void aRerankerRunsOnTheContendersOnly() {
        SweepPlan plan = shelfPlan(10);
        plan.retrieval.reranker = std::make_shared<WordReranker>("key");
        const auto exactIn = [](const Sweep& sweep) {
            return std::ranges::count_if(sweep.trials,
                                         [](const Trial& trial) { return !trial.evaluation.isEstimate(); });
        };
        QCOMPARE(exactIn(runSweep(plan)), 3);
        plan.allExact = true;
        QCOMPARE(exactIn(runSweep(plan)), 19);
    }

    void noiseIsNoReasonToChange() {
        int switches = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Sweep sweep = inventedSweep(36, {.size = 384}, [](const ChunkOptions&) { return 0.7; }, seed);
            const Recommendation answer = recommend(sweep).value();
            switches += answer.verdict == Verdict::Switch ? 1 : 0;
            if (answer.verdict != Verdict::Switch && answer.moreQuestions > 0)
                QVERIFY2(wordsOf(sweep).startsWith("Keep your recipe") &&
                             wordsOf(sweep).contains("more questions would settle it"),
                         qPrintable(wordsOf(sweep)));
        }
        QVERIFY(switches <= 2);
    }

    void theDefaultGetsABestGuessButNoClaim() {
        Sweep sweep = inventedSweep(30, {}, [](const ChunkOptions&) { return 1; });
        QVERIFY2(wordsOf(sweep).startsWith("Keep your recipe, if") && !wordsOf(sweep).contains('%'),
                 qPrintable(wordsOf(sweep)));
        QVERIFY(cutsAlike(adviceOf(recommend(sweep).value(), sweep).options.value(), ruleOfThumb({}).options.value()));
    }

    void oneLuckyCellDoesNotWinButAClearShapeDoes() {
        const auto lucky = [](const ChunkOptions& options) {
            return options == ChunkOptions{.strategy = Strategy::Window, .size = 1024} ? 0.9
                   : options.size == 256                                               ? 0.8
                                                                                       : 0.6;
        };
        const Sweep first = inventedSweep(40, {}, lucky);
        QCOMPARE(first.trials[recommend(first).value().chosen].options.size, 256);
        const Sweep second =
            inventedSweep(60, {}, [](const ChunkOptions& options) { return options.size == 64 ? 0.95 : 0.5; });
        QVERIFY2(wordsOf(second).startsWith("Use ") && wordsOf(second).contains(" at 64 tokens"),
                 qPrintable(wordsOf(second)));
        const Sweep third =
            inventedSweep(60, {}, [](const ChunkOptions& options) { return options.parentSize > 0 ? 0.95 : 0.5; });
        QVERIFY(recommend(third).value().advised(third).options.parentSize > 0);
    }

    void whatTheModelTruncatesIsNeverAdvised() {
        Sweep sweep =
            inventedSweep(40, {}, [](const ChunkOptions& options) { return options.size >= 256 ? 0.9 : 0.6; });
        for (Trial& trial : sweep.trials)
            trial.statistics.truncatedTokens = trial.options.size >= 256 ? 1 : 0;
        sweep.current.statistics.truncatedTokens = 1;
        QVERIFY(recommend(sweep).value().verdict == Verdict::Replace &&
                !recommend(sweep).value().advised(sweep).isTruncated());
        for (Trial& trial : sweep.trials)
            trial.statistics.truncatedTokens = 1;
        QVERIFY(wordsOf(sweep).contains("truncate every recipe"));
    }

    void theOrderOfTheQuestionsDoesNotMatter() {
        Sweep sweep =
            inventedSweep(30, {}, [](const ChunkOptions& options) { return options.size == 128 ? 0.8 : 0.7; });
        const Estimate before = recommend(sweep).value().lead;
        std::ranges::reverse(sweep.wordings);
        std::ranges::reverse(sweep.current.evaluation.questions);
        for (Trial& trial : sweep.trials)
            std::ranges::reverse(trial.evaluation.questions);
        QCOMPARE(recommend(sweep).value().lead.low, before.low);
    }

    void withoutQuestionsTheAdviceIsARuleOfThumb() {
        QCOMPARE(ruleOfThumb({}).options.value().size, 256);
        const Advice small = ruleOfThumb({.embedder = {.inputLimit = 256}});
        QVERIFY(small.options.value().size == 128 && q(small.reason).contains("rule of thumb"));
        QVERIFY(!ruleOfThumb({.chunk = {.size = 256, .overlap = {}}}).options);
    }

    void chartsHoldEveryPointAndMarkTheChoice() {
        const Sweep sweep =
            inventedSweep(40, {}, [](const ChunkOptions& options) { return options.size == 128 ? 0.95 : 0.6; });
        const auto recommendation = recommend(sweep);
        for (const Chart& chart : {sizeChart(sweep, recommendation, 0), costChart(sweep, recommendation, 0.1)}) {
            QCOMPARE(chart.series.size(), 7);
            int current = chart.current ? 1 : 0;
            for (const ChartSeries& series : chart.series)
                for (const ChartPoint& point : series.points) {
                    QVERIFY(std::abs(chart.xShare(point.x) - 0.5) <= 0.5 &&
                            std::abs(chart.yShare(point.recall.mean) - 0.5) <= 0.5);
                    current += point.isCurrent ? 1 : 0;
                }
            QCOMPARE(current, 1);
            QCOMPARE(std::ranges::count_if(chart.series[chart.banded].points, &ChartPoint::isRecommended), 1);
        }
    }

    void aSavedSweepGivesTheSameAdvice() {
        SweepPlan plan = shelfPlan(25);
        plan.questions.push_back(ask("", {"Shelf s1 "}));
        const Sweep done = runSweep(plan);
        const std::string json = tuningToJson({false, 30, false, done});
        QVERIFY(!q(json).contains("Shelf") && !q(json).contains("opens"));
        const SavedTuning saved = tuningFromJson(json);
        QVERIFY(!saved.allDocuments && saved.budget == 30 && saved.sweep.value().grid == done.grid);
        QCOMPARE(wordsOf(*saved.sweep), wordsOf(done));
        QCOMPARE(tuningToJson(saved), json);
        const Recipe applied{.chunk = done.trials.back().options};
        QCOMPARE(fingerprintOf(runAll(plan.documents, applied), applied, plan.questions, 30), saved.sweep->fingerprint);
        QVERIFY(fingerprintOf({member(shelves(26))}, {}, plan.questions, 30) != done.fingerprint);
        for (const char* damaged : {"", "[]", R"({"format": 2, "budget": 5})", R"({"format": 1, "sweep": 3})"})
            QVERIFY(!tuningFromJson(damaged).sweep && tuningFromJson(damaged).budget == defaultTokenBudget);
    }

    void everyRemedyReallyFindsTheEvidence() {
        const Models models;
        const Recipe recipe{.chunk = {.size = 14, .overlap = {}}};
        const Question question = shelfQuestions(9)[4];
        std::vector<Tunable> documents = tunable(shelves(9));
        QVERIFY(Scorer().evaluate(runAll(documents, recipe), {question}, {.budget = 60}).questions[0].isMissed());
        QStringList labels;
        for (const Remedy& remedy : findRemedies(documents, recipe, models, 60, question, {})) {
            labels << q(remedy.label);
            QVERIFY(Scorer()
                        .evaluate(runAll(documents, remedy.recipe), {question},
                                  retrievalOf(remedy.recipe, models, remedy.budget))
                        .questions[0]
                        .isFound());
        }
        QVERIFY2(labels.contains("A size of 28") && !labels.contains("A size of 7"), qPrintable(labels.join('|')));

        const Recipe cleans = withSettings({}, {{"replace", R"([{"find": "https[^ ]+", "replace": ""}])"}});
        const std::vector<Remedy> remedies =
            findRemedies(tunable("Book at https://example.org/loans today."), cleans, models, 60,
                         ask("Where do I book?", {"https://example.org/loans"}), {});
        QVERIFY(remedies.size() == 1 && remedies[0].recipe.clean.replacements.empty());
    }

    void theTimeLeftIsRounded() {
        QCOMPARE(q(describeTimeLeft(0.4)), "about 5 s left");
        QCOMPARE(q(describeTimeLeft(41)), "about 40 s left");
        QCOMPARE(q(describeTimeLeft(170)), "about 3 min left");
    }
};

QTEST_GUILESS_MAIN(TuningTest)
#include "test.moc"
