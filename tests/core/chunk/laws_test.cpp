#include "core/analyze/explanation.h"
#include "core/export/records.h"
#include "tests/support/checks.h"
#include "tests/support/laws.h"
#include "tests/support/random_text.h"
#include "tests/support/runs.h"

#include <future>

using namespace chunkscope;
using test::q;

namespace {

constexpr unsigned seeds = 40;
constexpr unsigned sizesPerText = 6;

Source randomSource(std::mt19937& random) {
    constexpr std::array names{"random.md", "random.md",  "random.txt", "random.txt",
                               "random.py", "random.cpp", "random.js"};
    return {names.at(random() % names.size()), test::randomText(random, static_cast<int>(random() % 250))};
}

void drawSize(std::mt19937& random, Recipe& recipe) {
    recipe.chunk.size = 1 + random() % (random() % 2 == 0 ? 6 : 90);
    recipe.chunk.overlap = {random() % 3 == 0 ? 0 : random() % recipe.chunk.size};
    recipe.chunk.parentSize = random() % 3 == 0 ? recipe.chunk.size + 1 + random() % 120 : 0;
}

std::vector<Record> recordsOf(const Result& result) {
    const Records records(result);
    std::vector<Record> all;
    for (std::size_t i = 0; i < records.size(); ++i)
        all.emplace_back(records.at(i)).ingestedAt.clear();
    return all;
}

} // namespace

class LawsTest : public QObject {
    Q_OBJECT

private slots:
    void chunksKeepTheLaws_data() {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<QString>("measure");
        for (const char* strategy : {"window", "sentence", "paragraph", "structure", "topic"})
            for (const char* measure :
                 {"cl100k_base", "o200k_base", "estimate-words", "estimate-chars", "words", "chars", "sentences"})
                QTest::addRow("%s in %s", strategy, measure) << strategy << measure;
    }

    void chunksKeepTheLaws() {
        QFETCH(QString, strategy);
        QFETCH(QString, measure);
        const bool isTokenizer = measure.contains('_') || measure.contains('-');
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 random(seed);
            Pipeline pipeline(randomSource(random));
            Recipe recipe = withSettings({}, {{"strategy", strategy.toStdString()},
                                              {isTokenizer ? "tokenizer" : "unit", measure.toStdString()},
                                              {"clean", seed % 2 == 0 ? "none" : "standard"}});
            for (unsigned round = 0; round < sizesPerText; ++round) {
                drawSize(random, recipe);
                const std::string broken = test::brokenLaw(pipeline.run(recipe));
                QVERIFY2(broken.empty(),
                         (broken + ", seed " + std::to_string(seed) + ", size " + std::to_string(recipe.chunk.size))
                             .c_str());
            }
        }
    }

    void thePassagePrefixCountsAgainstTheSize() {
        for (unsigned seed = 0; seed < 4 * seeds; ++seed) {
            std::mt19937 random(seed);
            Recipe recipe = withSettings({}, {{"strategy", std::array{"window", "sentence", "structure"}.at(seed % 3)},
                                              {"unit", std::array{"tokens", "tokens", "words", "chars"}.at(seed % 4)},
                                              {"passage-prefix", "passage: "}});
            recipe.chunk.size = 20 + random() % 60;
            const std::string broken = test::brokenLaw(Pipeline(randomSource(random)).run(recipe));
            QVERIFY2(broken.empty(), (broken + ", seed " + std::to_string(seed)).c_str());
        }
    }

    void everyChunkHasAnExplanation() {
        for (unsigned seed = 0; seed < 4 * seeds; ++seed) {
            std::mt19937 random(seed);
            Recipe recipe;
            recipe.chunk.strategy = static_cast<Strategy>(seed % 6);
            recipe.chunk.unit = static_cast<Unit>(random() % 4);
            drawSize(random, recipe);
            const Result result = Pipeline(randomSource(random)).run(recipe);
            for (std::size_t i = 0; i < result.chunks().size(); ++i) {
                const Explanation why = explainChunk(*result.measured, *result.set, i, recipe);
                QVERIFY(why.whyStart.ends_with('.') && why.whyEnd.ends_with('.'));
                QCOMPARE(why.whyOverlap.empty(), why.overlapGot == why.overlapAsked);
            }
        }
    }

    void recordsSliceTheCleanedTextByCodePoints() {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 random(seed);
            Recipe recipe;
            recipe.chunk.strategy = static_cast<Strategy>(seed % 6);
            drawSize(random, recipe);
            const Result result = Pipeline(randomSource(random)).run(recipe);
            const std::u32string points = q(result.text()).toStdU32String();
            for (const Record& record : recordsOf(result)) {
                QVERIFY(q(record.text).toStdU32String() ==
                        points.substr(record.charStart, record.charEnd - record.charStart));
                QCOMPARE(record.tokenCount, result.tokenizer->count(record.context + record.text));
            }
        }
    }

    void aPipelineWithAHistoryGivesTheRecordsOfAFreshOneOnAnotherThread() {
        const std::array<Settings, 9> moves{{{{"strategy", "window"}},
                                             {{"strategy", "topic"}},
                                             {{"strategy", "structure"}},
                                             {{"unit", "words"}},
                                             {{"unit", "tokens"}, {"tokenizer", "o200k_base"}},
                                             {{"tokenizer", "estimate-words"}, {"input-limit", "9"}},
                                             {{"clean", "none"}, {"dedupe", "exact"}},
                                             {{"clean", "web"}, {"context", "none"}},
                                             {{"as", "text"}}}};
        for (unsigned seed = 0; seed < seeds / 4; ++seed) {
            std::mt19937 random(seed);
            const Source source = randomSource(random);
            Pipeline pipeline(source);
            Recipe recipe;
            for (std::size_t step = 0; step < 2 * moves.size(); ++step) {
                if (random() % 3 == 0)
                    drawSize(random, recipe);
                recipe = withSettings(recipe, moves.at(random() % moves.size()));
                auto fresh = std::async(std::launch::async, [&] { return recordsOf(Pipeline(source).run(recipe)); });
                const std::vector<Record> kept = recordsOf(pipeline.inspect(recipe));
                QVERIFY(kept == fresh.get());
            }
        }
    }
};

QTEST_APPLESS_MAIN(LawsTest)
#include "test.moc"
