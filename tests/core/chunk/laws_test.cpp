#include "core/analyze/explanation.h"
#include "core/pipeline/records.h"
#include "core/text/graphemes.h"
#include "core/text/utf8.h"
#include "tests/support/checks.h"
#include "tests/support/random_text.h"
#include "tests/support/runs.h"

#include <future>

using namespace chunkscope;
using test::q;

namespace {

constexpr unsigned seeds = 40;
constexpr unsigned sizesPerText = 6;

/// Counts from the text alone, without the index that the strategies use.
std::size_t recount(const Result& result, std::string_view context, Span span) {
    const std::string text = std::string(context).append(span.of(result.text()));
    switch (result.recipe.chunk.unit) {
    case Unit::Tokens:
        return result.tokenizer->count(text);
    case Unit::Words:
        return countWords(text);
    case Unit::Chars:
        return countCodePoints(text);
    case Unit::Sentences:
        break;
    }
    return (context.empty() ? 0 : result.measured->sentences.lengthAfter(context, {})) +
           std::ranges::count_if(result.measured->outline.sentences(),
                                 [&](Span sentence) { return sentence.start < span.end && span.start < sentence.end; });
}

/// The first law that the result breaks, or nothing.
std::string brokenLaw(const Result& result) {
    const std::string_view text = result.text();
    const ChunkOptions& options = result.recipe.chunk;
    Span last;
    for (std::size_t i = 0; i < result.chunks().size(); ++i) {
        const Chunk& chunk = result.chunks()[i];
        const Span span = chunk.span;
        const std::string place = " at chunk " + std::to_string(i);
        if (span.empty() || trimmed(text, span) != span)
            return "white space at an end" + place;
        if (chunk.size != recount(result, result.set->contextOf(chunk), span))
            return "a wrong size" + place;
        const bool oneGrapheme = cutAtOrAfter(text, span.start + 1) >= span.end;
        if (chunk.size > options.size && !(oneGrapheme && result.analysis->chunks[i].findings.has(Finding::OverSize)))
            return "over the size" + place;
        if (span.start > last.end && !trimmed(text, {last.end, span.start}).empty())
            return "lost text" + place;
        if (i > 0 && (span.start <= last.start || span.end <= last.end))
            return "no progress" + place;
        if (!canCutAt(text, span.start) || !canCutAt(text, span.end))
            return "a cut in a grapheme" + place;
        if (chunk.shared != (span.start < last.end ? recount(result, {}, {span.start, last.end}) : 0))
            return "a wrong amount shared" + place;
        if (chunk.shared > options.overlap.of(options.size))
            return "too much overlap" + place;
        last = span;
    }
    return trimmed(text, {last.end, text.size()}).empty() ? "" : "lost text at the end";
}

Source randomSource(std::mt19937& random) {
    return {random() % 2 == 0 ? "random.md" : "random.txt", test::randomText(random, static_cast<int>(random() % 250))};
}

void drawSize(std::mt19937& random, Recipe& recipe) {
    recipe.chunk.size = 1 + random() % (random() % 2 == 0 ? 6 : 90);
    recipe.chunk.overlap = {random() % 3 == 0 ? 0 : random() % recipe.chunk.size};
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
                const std::string broken = brokenLaw(pipeline.run(recipe));
                QVERIFY2(broken.empty(),
                         (broken + ", seed " + std::to_string(seed) + ", size " + std::to_string(recipe.chunk.size))
                             .c_str());
            }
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
                const Explanation why = explainChunk(*result.measured, *result.set, i, recipe.chunk);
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
