#include "core/base/utf8.h"
#include "core/retrieval/scores/comparison.h"
#include "core/retrieval/scores/diagnosis.h"
#include "core/retrieval/words/relevance.h"
#include "tests/core/retrieval/collections.h"

#include <cmath>
#include <random>
#include <set>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// BM25 from the chunks' own strings.
std::vector<double> plainBm25(const Collection& collection, const std::string& query) {
    std::vector<std::vector<std::string>> bags;
    double words = 0;
    for (const auto& [name, result] : collection)
        for (const Chunk& chunk : result.chunks()) {
            auto& bag = bags.emplace_back();
            forEachTerm(result.set->contextOf(chunk) + std::string(chunk.span.of(result.text())),
                        [&](const std::string& term, std::size_t) { bag.push_back(term); });
            words += static_cast<double>(bag.size());
        }
    std::vector<double> scores(bags.size());
    const auto all = static_cast<double>(bags.size());
    for (const std::string& term : termsOf(query)) {
        const auto times = [&](const auto& bag) {
            return static_cast<double>(std::count(bag.begin(), bag.end(), term));
        };
        const auto holding = static_cast<double>(std::count_if(bags.begin(), bags.end(), times));
        for (std::size_t i = 0; i < bags.size(); ++i)
            scores[i] += std::log(1 + (all - holding + 0.5) / (holding + 0.5)) * times(bags[i]) * 2.2 /
                         (times(bags[i]) + 1.2 * (0.25 + 0.75 * static_cast<double>(bags[i].size()) * all / words));
    }
    return scores;
}

Diagnosis diagnosisOf(const Collection& collection, const Question& question, const Retrieval& retrieval) {
    const Scorer scorer;
    return diagnose(scorer, collection, {question}, scorer.evaluate(collection, {question}, retrieval)).front();
}

QString reasonOf(const Collection& collection, const Question& question, const Retrieval& retrieval = {.topK = 1}) {
    return q(nameOf(diagnosisOf(collection, question, retrieval).reason));
}

} // namespace

class ScoresTest : public QObject {
    Q_OBJECT

private slots:
    void scoresAreThoseOfTheDefinitions() {
        // The chunks are "éa bb cc", "cc dd ee" and "ee ff gg", of 8 code points each.
        const Collection one{member("éa bb cc dd ee ff gg", windows(3, 1))};
        const std::vector<Question> questions{ask("cc", {" dd ee ff "}), ask("", {"bb"}), ask("cc", {"absent"})};
        const Evaluation scored = Scorer().evaluate(one, questions, {});
        QCOMPARE(scored.questions[0].rank, 2);
        QCOMPARE(scored.scores.asked, 1);
        QCOMPARE(scored.scores.recall, 5.0 / 8);
        QCOMPARE(scored.scores.precision, 5.0 / 16);
        QCOMPARE(scored.scores.iou, 5.0 / 19);
        QCOMPARE(scored.scores.precisionOmega, (8.0 / 14 + 2.0 / 8) / 2);
        QCOMPARE(scored.scores.intact, 0.5);
    }

    void aBudgetTakesTheLastChunkInPart() {
        const Collection one{member("one two six ten", windows(4, 0))};
        QCOMPARE(Scorer().evaluate(one, {ask("six", {"one two six ten"})}, {.budget = 2}).scores.recall, 7.0 / 15);
        const Collection many{member(shelves(200), windows(3, 0))};
        double tokens = 0;
        for (const Hit& hit : Scorer().search(many, "saws", {.budget = 300}))
            tokens += hit.share * many[0].result.analysis->chunks[hit.chunk].tokens;
        QCOMPARE(tokens, 300.0);
    }

    void oneIndexRanksAsBm25OfTheChunkTexts() {
        std::mt19937 random(3);
        const char* parts[]{"saw ",          "Saw ", "drill ", "Öl ", "fee. ", "key, ", "\n\n", "\n\n# Saw fee\n\n",
                            "\n\n## Key\n\n"};
        for (int round = 0; round < 30; ++round) {
            Collection two;
            for (const char* name : {"a.md", "b.md"}) {
                std::string text = "Start ";
                for (int i = 0; i < 150; ++i)
                    text += parts[random() % (i % 9 == 0 ? 9 : 6)];
                two.push_back(member(text,
                                     {{"strategy", round % 2 == 0 ? "structure" : "window"},
                                      {"unit", "words"},
                                      {"size", std::to_string(6 + round)},
                                      {"overlap", "40%"}},
                                     name));
            }
            const std::vector<double> expected = plainBm25(two, "SAW öl key?");
            const std::vector<Hit> hits = Scorer().search(two, "SAW öl key?", {.topK = 1000});
            QCOMPARE(hits.size(), expected.size() - std::count(expected.begin(), expected.end(), 0.0));
            for (std::size_t i = 0; i < hits.size(); ++i) {
                QVERIFY(i == 0 || hits[i - 1].score >= hits[i].score);
                QVERIFY(std::abs(hits[i].score -
                                 expected[hits[i].document * two[0].result.chunks().size() + hits[i].chunk]) < 1e-4);
            }
        }
    }

    void findsWordsInScriptsWithoutSpaces() {
        const Collection one{member("今天天气很好。\n\n图书馆借出工具。\n\n東京は大きい都市です。", windows(1, 0))};
        QCOMPARE(Scorer().search(one, "哪里有工具", {}).at(0).chunk, 1);
        QCOMPARE(Scorer().search(one, "都市", {}).at(0).chunk, 2);
    }

    void fusionFavoursWhatBothRankWell() {
        QCOMPARE(bestChunks(fused({9, 5, unranked, unranked}, {-1, 0.8F, 0.9F, 0}), 9),
                 (std::vector<std::size_t>{1, 0, 2, 3}));
    }

    void thePromptIsCountedAsItIsWritten() {
        const Collection one{member(shelves(9), {{"size", "40"}, {"window", "1230"}})};
        const Prompt prompt = promptFor(one, "saws", Scorer().search(one, "saws", {}));
        QCOMPARE(prompt.budget.topKTokens, one[0].result.tokenizer->count(prompt.text));
        QVERIFY(q(prompt.text).contains("\n\n[5] ") && q(summarize(prompt)).contains("more than fit"));
    }

    void theIntervalIsAboutTwoStandardErrors() {
        std::vector<double> values(400);
        std::fill_n(values.begin(), 200, 1.0);
        const Estimate estimate = estimateMean(values);
        QVERIFY(std::abs(estimate.low - 0.451) < 0.008 && std::abs(estimate.high - 0.549) < 0.008);
    }

    void stemsMatchOtherFormsOfAWord() {
        const auto finds = [](const char* text, const char* language, const char* query, const char* stemming) {
            return !Scorer().search({member(text, {{"language", language}})}, query, {.stemming = stemming}).empty();
        };
        QVERIFY(!finds("Loans are renewed.", "en", "renewing a loan", "off"));
        QVERIFY(finds("Loans are renewed.", "en", "renewing", "auto"));
        QVERIFY(finds("Les outils prêtés.", "und", "prêter", "French"));
        QVERIFY(finds("Новый инструмент.", "ru", "новая", "auto"));
        QVERIFY(finds("工具", "zh", "工具", "auto"));
        const auto refusal = errorOf([] { retrievalOf({.retrieval = {.stemming = "klingon"}}, Models(), 0); });
        QVERIFY(q(refusal.value().what()).contains("english"));
    }

    void oneIndexServesEveryQueryUntilTheChunksChange() {
        Pipeline pipeline(Source{"a.md", shelves(20)});
        const Collection large{{"a.md", pipeline.run({})}};
        const Scorer scorer;
        const auto index = scorer.indexOf(large, {});
        Scorer(scorer).search(large, "saws", {.budget = 9});
        scorer.branch().search({member("Other text.")}, "saws", {});
        QVERIFY(scorer.indexOf(large, {}) == index);
        QVERIFY(scorer.indexOf({{"a.md", pipeline.run({.chunk = {.size = 30}})}}, {}) != index);
    }

    void anyOneAnswerIsEnough() {
        const Collection one{member("aa bb cc dd ee ff", windows(2, 0))};
        Question question = ask("ee", {"aa"});
        QCOMPARE(Scorer().evaluate(one, {question}, {}).scores.recall, 0.0);
        question.otherAnswers = {{{"absent"}}, {{"ff"}}};
        const Evaluation scored = Scorer().evaluate(one, {question}, {});
        QVERIFY(scored.scores.recall == 1 && scored.questions[0].answer == 2 && scored.questions[0].rank == 1);
        QVERIFY(q(explain(scored.evidence->at(0).at(1), question, 1)).contains("\"absent\" was not found"));
    }

    void aParentIsReturnedOnceAndCountsAgainstTheBudget() {
        const Collection one{member(shelves(12), {{"size", "12"}, {"overlap", "0"}, {"parent-size", "30"}})};
        const ChunkSet& set = *one[0].result.set;
        const std::vector<Hit> hits = Scorer().search(one, "s3 k3 saws", {.budget = 60});
        std::set<std::size_t> parents;
        double tokens = 0;
        for (const Hit& hit : hits) {
            QCOMPARE(hit.returned, std::vector{set.returnedFor(hit.chunk).span});
            QVERIFY(parents.insert(set.chunks[hit.chunk].parent).second);
            tokens += hit.share * set.returnedFor(hit.chunk).size;
        }
        QCOMPARE(tokens, 60.0);
        QCOMPARE(hits.at(1).rank, 3);
        const Evaluation scored = Scorer().evaluate(one, shelfQuestions(12), {.topK = 1});
        QVERIFY(scored.scores.recall == 1 && scored.questions[5].rank == 1);
    }

    void neighboursReturnNoTextTwice() {
        const Collection one{member("aa bb cc cc dd ee ff gg hh ii jj kk", windows(2, 0))};
        const std::vector<Hit> hits = Scorer().search(one, "cc dd", {.neighbours = 1});
        QCOMPARE(hits.size(), 2);
        QCOMPARE(q(promptFor(one, "?", hits).text), "[1] aa bb cc cc dd ee\n\n[2] ff gg\n\nQuestion: ?");
        const Scores scores = Scorer().evaluate(one, {ask("cc dd", {"ee ff"})}, {.neighbours = 1}).scores;
        QVERIFY(scores.recall == 1 && scores.intact == 1);
        QCOMPARE(scores.precision, 5.0 / 23);
    }

    void aRerankerReordersOnlyTheFirstHits() {
        const Collection one{member("saw saw saw saw saw oil saw gem two", windows(3, 0))};
        Retrieval retrieval{.topK = 1, .reranker = std::make_shared<WordReranker>("gem"), .rerankDepth = 3};
        QCOMPARE(Scorer().search(one, "saw", retrieval).at(0).score, 7);
        QCOMPARE(q(diagnosisOf(one, ask("saw", {"gem"}), retrieval).ranks),
                 "By words it ranks 3. The reranker puts it at 1.");
        retrieval.rerankDepth = 2;
        QCOMPARE(Scorer().evaluate(one, {ask("saw", {"gem"})}, retrieval).questions[0].rank, 3);
    }

    void aMissingModelIsAnErrorAndNeverLexical() {
        for (const char* endpoint : {"", "http://127.0.0.1:9/v1"}) {
            const Recipe recipe{.retrieval = {Retriever::Hybrid, endpoint, "m"}};
            QCOMPARE(errorOf([&] { retrievalOf(recipe, Models(), 0); }).value().code(), ErrorCode::Option);
        }
    }

    void draggingRunsNoModelAndRestingMakesScoresExact() {
        Pipeline pipeline(Source{"a.md", shelves(60)});
        const auto at = [&](std::size_t size) { return Collection{{"a.md", pipeline.run({.chunk = {.size = size}})}}; };
        const auto model = std::make_shared<CountingEmbedder>();
        const Retrieval dense{.retriever = Retriever::Dense,
                              .embedder = model,
                              .budget = 60,
                              .queryPrefix = "query: ",
                              .passagePrefix = "passage: "};
        const std::vector<Question> questions = shelfQuestions(1);
        const Scorer scorer;
        QVERIFY(!scorer.estimate(at(30), questions, dense) && model->computed().empty());

        std::vector<std::pair<Accuracy, std::size_t>> steps;
        const Evaluation exact = scorer.refine(at(30), questions, dense, [&](const Evaluation& step) {
            steps.emplace_back(step.accuracy, model->computed().size());
        });
        QVERIFY(steps.size() == 2 && steps[0].first == Accuracy::Estimated && steps[1].first == Accuracy::Shortlisted);
        QCOMPARE(steps[1].second - steps[0].second, 20);
        QVERIFY(!exact.isEstimate() && exact.scores.recall == 1);
        const std::vector<std::string> computed = model->computed();
        QCOMPARE(std::set(computed.begin(), computed.end()).size(), computed.size());
        for (const std::string& text : computed)
            QVERIFY2(text.starts_with(text.ends_with('?') ? "query: " : "passage: "), text.c_str());

        QVERIFY(scorer.estimate(at(55), questions, dense).value().isEstimate());
        QVERIFY(!scorer.estimate(at(30), questions, dense).value().isEstimate());
        QCOMPARE(model->computed().size(), computed.size());
    }

    void eachMissGetsItsReason() {
        const Collection one{
            member("saw saw saw aa bb cc saw dd ee ff gg hh ii jj kk saw saw ll mm nn oo pp qq saw", windows(3, 0))};
        QCOMPARE(reasonOf(one, ask("dd", {"ee"})), "");
        QCOMPARE(reasonOf(one, ask("dd", {"ee ff"})), "cut-in-two");
        QCOMPARE(reasonOf(one, ask("dd", {"gg"})), "neighbour");
        QCOMPARE(reasonOf(one, ask("dd", {"nn"})), "no-shared-word");
        QCOMPARE(reasonOf(one, ask("saw", {"ll"})), "just-past-cutoff");
        QCOMPARE(reasonOf(one, ask("saw", {"pp"})), "ranked-low");
        QCOMPARE(reasonOf(one, ask("saw", {"absent"})), "not-located");
        QCOMPARE(reasonOf(one, {.question = "saw", .confirmed = false}), "no-evidence");
        const Diagnosis low = diagnosisOf(one, ask("saw", {"pp"}), {.topK = 2});
        QVERIFY(low.rank == 4 && low.chunk.value().chunk == 7 && low.instead.size() == 2);

        const Collection copies{member("saw saw fee saw saw fee saw saw fee saw saw fee saw is ten", windows(3, 0))};
        QCOMPARE(reasonOf(copies, ask("saw", {"ten"}), {.topK = 2}), "copies");
        const Collection cleaned{member("Keep. Drop.", {{"replace", R"([{"find": "Drop.", "replace": ""}])"}})};
        QCOMPARE(reasonOf(cleaned, ask("drop", {"Drop."})), "cleaned");

        Settings shortModel = windows(8, 0);
        shortModel.emplace_back("input-limit", "4");
        const Collection truncated{
            member("one two six ten red tan the key key and map cat dog owl ant bee", shortModel)};
        QCOMPARE(
            reasonOf(truncated, ask("key", {"the key"}), {Retriever::Dense, std::make_shared<CountingEmbedder>(), 1}),
            "past-model-limit");
    }

    void aComparisonListsTheQuestionsWonAndLost() {
        const std::vector<Question> questions{ask("aa", {"cc"}), ask("aa", {"bb"}), ask("cc", {"dd"})};
        const auto scored = [&](int size) {
            return Scorer().evaluate({member("aa bb cc dd ee ff", windows(size, 0))}, questions, {.topK = 1});
        };
        const WonAndLost changes = wonAndLost(scored(2), scored(3));
        QVERIFY(changes.won.size() == 1 && changes.won[0].question == 0 && changes.won[0].after == 1);
        QVERIFY(changes.lost.size() == 1 && changes.lost[0].question == 2);
    }
};

QTEST_GUILESS_MAIN(ScoresTest)
#include "test.moc"
