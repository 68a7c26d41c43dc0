#include "core/base/utf8.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"
#include "core/retrieval/search/terms.h"
#include "core/retrieval/tuning/tuning_report.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"
#include "tests/support/shelves.h"

#include <QProcess>

#include <cmath>

using namespace chunkscope;
using namespace chunkscope::test;
using Json = nlohmann::json;
using Found = Passage::State;

namespace {

Member member(const std::string& text, const Settings& settings = {}, const std::string& name = "a.md") {
    return {name, Pipeline(Source{name, text}).run(withSettings({}, settings))};
}

Settings windows(int size, int overlap, const std::string& unit = "words") {
    return {
        {"strategy", "window"}, {"unit", unit}, {"size", std::to_string(size)}, {"overlap", std::to_string(overlap)}};
}

Question ask(std::string question, std::vector<std::string> evidence) {
    return {std::move(question), std::move(evidence)};
}

Passage place(const Collection& collection, const Question& question) {
    return locateEvidence({question}, sourcesOf(collection))[0][0];
}

QString textOf(const Member& document, Span span) {
    return q(span.of(document.result.text()));
}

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
    for (const std::string& term : distinctTerms(query)) {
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

Trial trialWith(std::size_t size, std::size_t tokens, const std::vector<double>& recalls) {
    Trial trial{{.size = size}, {.chunkTokens = tokens}};
    for (const double recall : recalls)
        trial.evaluation.questions.push_back({.passages = 1, .asked = true, .recall = recall});
    return trial;
}

struct Ran {
    int status;
    std::string out;
    QString errors;
};

Ran cli(const std::vector<std::string>& arguments) {
    QProcess process;
    process.start(q(program("chunkscope-cli").string()), q(arguments));
    process.waitForFinished(120'000);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(), process.readAllStandardError()};
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void questionFilesSurviveSavingAndWindows() {
        const Scratch folder;
        const std::vector<Question> questions = loadQuestions(dataFile("tuning/questions.jsonl"));
        QCOMPARE(questions[0].spans, (std::vector<CharRange>{{24, 45}}));
        QCOMPARE(questions[1].evidence.size(), 2);
        saveQuestions(questions, folder.path() / "q.jsonl");
        QCOMPARE(loadQuestions(folder.path() / "q.jsonl"), questions);
        const std::string saved =
            "\xEF\xBB\xBF" + questionToJson(questions[0]) + "\r\n\r\n" + questionToJson(questions[1]);
        QCOMPARE(loadQuestions(folder.write("windows.jsonl", saved)), questions);
    }

    void badQuestionFilesGetTheLineAndTheCause() {
        const std::pair<std::string, QString> cases[]{{R"({"evidence": ["a"])", "ends before"},
                                                      {R"({"question": "a"})", "no \"evidence\""},
                                                      {R"({"evidence": [" "]})", "blank"},
                                                      {R"({"Evidence": ["a"]})", "misspelt"},
                                                      {R"({"evidence": ["a"], "spans": [[3, 1]]})", "does not end"},
                                                      {"{\"a\"\xF0", "not UTF-8"},
                                                      {R"([{"evidence": ["a"]}])", "array"}};
        for (const auto& [line, cause] : cases) {
            const QString message = errorOf([&] { parseQuestions("{\"evidence\": \"a\"}\n" + line); }).value().what();
            QVERIFY2(message.contains("Line 2") && message.contains(cause), qPrintable(message));
        }
    }

    void evidenceIsFoundAsPeopleQuoteIt() {
        const Collection one{member("Größe first.\r\n\r\nThe **ﬁnal** fee is\r\n“3.5 euros”. Ask therapists.")};
        for (const char* quote : {"The final fee is \"3.5 euros\".", "the **ﬁnal** fee is\r\n“3.5 euros”."}) {
            const QString found = textOf(one[0], place(one, ask("", {quote})).span);
            QVERIFY2(found.startsWith("The ") && found.endsWith("euros”."), qPrintable(found));
        }
        QCOMPARE(place(one, ask("", {"fee is 35 euros"})).state, Found::Missing);
        QCOMPARE(place(one, ask("", {"the rapist"})).state, Found::Missing);
    }

    void spansTellCopiesApartAndStaleOnesAreNotBelieved() {
        const Collection one{member("é Pay now. Wait. Pay now. End.")};
        QCOMPARE(place(one, ask("", {"Pay now."})).state, Found::Ambiguous);
        for (const CharRange range : {CharRange{17, 25}, {14, 22}, {900, 908}}) {
            const Passage passage = place(one, {"", {"Pay now."}, {range}});
            QCOMPARE(passage.state, Found::Found);
            QCOMPARE(passage.span, (Span{18, 26}));
        }
        QCOMPARE(place(one, {"", {"Nothing like it"}, {{2, 10}}}).state, Found::Missing);
    }

    void pinsFollowTheTextThroughCleaning() {
        const std::string text = "Intro   here.\r\n\r\nWrite  to <b>the desk</b> about   ﬁnes. The end.";
        const Settings flat{{"clean", "none"}, {"replace", R"([{"find": "</?b>", "replace": ""}])"}};
        const std::vector<Member> ways{member(text, {{"clean", "none"}}), member(text), member(text, flat)};
        for (const Member& from : ways) {
            const std::string& cleaned = from.result.text();
            const Question pin = pinnedPassage(from.source(), {cleaned.find("Write"), cleaned.find("The end")});
            for (const Member& to : ways) {
                const QString found = textOf(to, place({to}, pin).span);
                QVERIFY2(found.startsWith("Write") && found.endsWith("nes."), qPrintable(found));
            }
        }
        const Question masked{"", {"Write to [EMAIL] now."}, {{4, 31}}};
        const Collection unmasked{member("Hi. Write to a@example.org now. Bye.")};
        QCOMPARE(textOf(unmasked[0], place(unmasked, masked).span), "Write to a@example.org now.");
    }

    void evidenceThatCleaningRemovesCountsAsMissed() {
        const Collection one{
            member("Keep this. Drop that.", {{"replace", R"([{"find": "Drop that.", "replace": ""}])"}})};
        const Evaluation scored = Scorer().evaluate(one, {ask("keep", {"Keep this.", "Drop that."})}, {});
        QCOMPARE((*scored.evidence)[0][1].state, Found::Removed);
        QCOMPARE(scored.scores.recall, 0.5);
        QCOMPARE(scored.scores.intact, 0.5);
    }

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

    void documentsCompeteAndDocIdsSayWhere() {
        const Collection two{member("Saws are lent. Open late.", {}, "x/a.md"),
                             member("Drills hum. Open late.", {}, "b.md")};
        QCOMPARE(place(two, ask("", {"Drills hum."})).document, 1);
        QCOMPARE(place(two, ask("", {"Open late."})).state, Found::Ambiguous);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "b.md"}).document, 1);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "a.md"}).state, Found::Found);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "c.md"}).state, Found::Elsewhere);
        QCOMPARE(Scorer().evaluate(two, {{"saws", {"Open late."}, {}, "b.md"}}, {}).scores.recall, 0.0);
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

    void aSweepEqualsItsRecipesRunAlone() {
        const std::string text = shelves(40);
        const Grid grid = withLists(usualGrid({}), "", "40,12,40", "0,20");
        std::size_t told = 0;
        const Sweep done = sweep({{"a.md", Pipeline(Source{"a.md", text})}}, {}, grid, shelfQuestions(40),
                                 {.budget = 30}, {}, [&](const Trial&) { ++told; });
        QCOMPARE(told, 18);
        for (const Trial& trial : done.trials) {
            const Collection alone{{"a.md", Pipeline(Source{"a.md", text}).run({.chunk = trial.options})}};
            QCOMPARE(trial.statistics, statisticsOf(alone));
            QCOMPARE(trial.evaluation.scores.recall,
                     Scorer().evaluate(alone, shelfQuestions(40), {.budget = 30}).scores.recall);
        }
        const Recommendation answer = recommend(done, shelfQuestions(40)).value();
        QCOMPARE(done.trials[answer.chosen].options.size, 40);
        QVERIFY(answer.lead.low > 0);

        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(Cancelled, sweep({{"a.md", Pipeline(Source{"a.md", text})}}, {}, grid, {}, {},
                                                  {stop.get_token()}, [&](const Trial&) { stop.request_stop(); }));
    }

    void aTieGoesToFewerTokensAndHeldOutQuestionsDoNotChoose() {
        const std::vector<Question> questions = shelfQuestions(40);
        const auto level = [](double recall) { return std::vector<double>(40, recall); };
        Sweep done{trialWith(9, 1000, level(0.5)),
                   {trialWith(1, 1200, level(0.81)), trialWith(2, 1000, level(0.8)), trialWith(3, 800, level(0.7))}};
        const Recommendation first = recommend(done, questions).value();
        QCOMPARE(first.leader, 0);
        QCOMPARE(first.chosen, 1);
        QCOMPARE(first.heldOut.size(), 20);
        for (const std::size_t question : first.heldOut)
            done.trials[1].evaluation.questions[question].recall = 0.1;
        const Recommendation second = recommend(done, questions).value();
        QCOMPARE(second.chosen, 1);
        QCOMPARE(second.recall.mean, 0.1);
        QVERIFY(q(explain(second, done)[2]).contains("worse"));
    }

    void theIntervalIsAboutTwoStandardErrors() {
        std::vector<double> values(400);
        std::fill_n(values.begin(), 200, 1.0);
        const Estimate estimate = estimateMean(values);
        QVERIFY(std::abs(estimate.low - 0.451) < 0.008 && std::abs(estimate.high - 0.549) < 0.008);
    }

    void ourOwnChunksAlignWhereTheyWere() {
        std::mt19937 random(5);
        for (int round = 0; round < 40; ++round) {
            const Collection one{
                member(shelves(round % 3 * 9) + randomText(random, 60), {{"size", "90"}, {"overlap", "20%"}})};
            std::vector<ForeignChunk> chunks;
            for (const Chunk& chunk : one[0].result.chunks())
                chunks.push_back(
                    {std::string(chunk.span.of(one[0].result.text())), one[0].result.set->contextOf(chunk)});
            const Alignment alignment = alignChunks(chunks, sourcesOf(one));
            QVERIFY(alignment.strays.empty() && alignment.documents[0].lost.empty());
            QCOMPARE(statisticsOf(withForeignChunks(one, chunks, alignment)).chunkTokens,
                     statisticsOf(one).chunkTokens);
        }
    }

    void theSameChunksCompareAsEqualWhoeverMadeThem() {
        const Collection own{member(shelves(20), {{"strategy", "recursive"}, {"size", "50"}, {"overlap", "5"}})};
        std::vector<ForeignChunk> chunks;
        for (const Chunk& chunk : own[0].result.chunks())
            chunks.push_back({std::string(chunk.span.of(own[0].result.text()))});
        const Alignment alignment = alignChunks(chunks, sourcesOf(own));
        Scorer scorer;
        Standing a;
        Standing b;
        addLosses(a, own, alignment);
        measure(a, withForeignChunks(own, chunks, alignment), shelfQuestions(20), {}, scorer);
        measure(b, own, shelfQuestions(20), {}, scorer);
        QVERIFY(b.statistics.count(Finding::OverlapMissing) > 0);
        for (const Difference& figure : differences(a, b))
            QVERIFY2(figure.change.empty(), figure.label.c_str());
    }

    void anotherToolsChunksShowWhatWasLostAndAdded() {
        const Scratch folder;
        const Collection one{
            member("# Loans\n\nEach loan runs for ten days and can be renewed twice. Nobody reads this. "
                   "Batteries are lent charged and should come back charged.\n\nSame. Same.")};
        const auto chunks = loadForeignChunks(folder.write(
            "theirs.jsonl", R"({"page_content": "LOANS Each loan runs\nfor ten days and can be renewed twice."}
{"text": "Page 7: Batteries are lent charged and should come back charged."}
{"text": "A cookie banner that the document never had, at some length."}
{"text": "Same."}
{"text": "Same."})"));
        const Alignment alignment = alignChunks(chunks, sourcesOf(one));
        QCOMPARE(alignment.strays, std::vector<std::size_t>{2});
        QCOMPARE(alignment.altered, 1);
        QCOMPARE(alignment.documents[0].lost.size(), 1);
        QCOMPARE(textOf(one[0], alignment.documents[0].lost[0]), "Nobody reads this.");
        const auto bad =
            errorOf([&] { loadForeignChunks(folder.write("bad.jsonl", "{\"text\": \"a\"}\n{\"body\": 1}")); });
        QVERIFY(QString(bad.value().what()).contains("bad.jsonl: Line 2"));
    }

    void theCommandsScoreAndTuneAFolder() {
        const Scratch folder;
        folder.write("docs/shelves.md", shelves(30));
        folder.write("docs/more/drills.md", "Drills hum.");
        const std::string docs = folder.path() / "docs";
        const std::string file = docs + "/questions.jsonl";
        const std::string recipe = folder.path() / "best.json";
        std::vector<Question> questions = shelfQuestions(30);
        questions.push_back(ask("Where?", {"Not anywhere."}));
        saveQuestions(questions, file);

        const Ran tuned =
            cli({"tune", docs, "--questions", file, "--budget", "30", "--sizes", "12,40", "-o", recipe, "--json"});
        QCOMPARE(tuned.status, 0);
        QVERIFY2(tuned.errors.contains("Line 31") && tuned.errors.contains("Not anywhere."), qPrintable(tuned.errors));
        QCOMPARE(loadRecipe(recipe).chunk.size, 40);
        const Json scored =
            Json::parse(cli({"eval", docs, "--questions", file, "--budget", "30", "--recipe", recipe, "--json"}).out);
        QVERIFY(scored["recall"] == Json::parse(tuned.out)["recommended"]["recall"]);
        QVERIFY(scored["not_found"] == 1);
        QVERIFY(q(cli({"eval", docs, "--questions", file, "--budget", "30", "--against", recipe}).out)
                    .contains("A is ahead"));
        QVERIFY(q(cli({"eval", docs, "--query", "drills"}).out).startsWith("1. more/drills.md #0"));
        QVERIFY(q(cli({"tune", docs + "/shelves.md"}).out).contains("Findings"));
        QCOMPARE(cli({"eval", docs, "--questions", file, "--budget", "30", "--top-k", "2"}).status, 2);
        QCOMPARE(cli({"eval", docs + "/more/drills.md", "--questions", file}).status, 1);
    }

    void embeddingsAreUsedOnlyWhenAskedForAndLexicalScoresGoOn() {
        const Scratch folder;
        const std::string text = folder.write("a.md", shelves(5));
        const std::string file = folder.write("q.jsonl", R"({"question": "s3 holds saws", "evidence": ["Shelf s3"]})");
        const auto eval = [&](std::vector<std::string> more) {
            more.insert(more.begin(), {"eval", text, "--questions", file, "--size", "30", "--top-k", "1", "--cache",
                                       "off", "--json"});
            return cli(more);
        };
        const MockServer good(answerAsModel);
        saveRecipe({.retrieval = {Retriever::Dense, good.url(), "m"}}, folder.path() / "r.json");
        QVERIFY(Json::parse(eval({"--recipe", folder.path() / "r.json"}).out)["retriever"] == "lexical");
        QVERIFY(good.requests().empty());
        for (const char* retriever : {"dense", "hybrid"}) {
            const Json scored =
                Json::parse(eval({"--retriever", retriever, "--endpoint", good.url(), "--endpoint-model", "m"}).out);
            QVERIFY(scored["retriever"] == retriever);
            QVERIFY(scored["recall"] == 1.0);
        }
        const MockServer wrong([](const auto&) { return MockServer::Reply{200, "<html>"}; });
        const Ran ran = eval({"--retriever", "dense", "--endpoint", wrong.url(), "--endpoint-model", "m"});
        QVERIFY2(ran.errors.contains("The scores are lexical."), qPrintable(ran.errors));
        QVERIFY(Json::parse(ran.out)["retriever"] == "lexical");
    }
};

QTEST_GUILESS_MAIN(TuningTest)
#include "test.moc"
