#include "core/base/utf8.h"
#include "core/export/records.h"
#include "core/recipe/options.h"
#include "core/review/manual_cuts.h"
#include "core/review/reviewed.h"
#include "core/text/boundaries/graphemes.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"
#include "tests/support/reviewed_texts.h"

using namespace chunkscope;
using namespace chunkscope::test;
using Standing = Placement::Standing;

namespace {

std::string chunkText(const Result& result, std::size_t chunk) {
    return std::string(result.chunks().at(chunk).span.of(result.text()));
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void manualCutsKeepTheLaws() {
        std::mt19937 random(7);
        std::size_t made = 0;
        for (int round = 0; round < 150; ++round) {
            const std::string text = randomText(random, 120);
            const auto anyRecipe = [&] {
                const std::array strategies{"window", "sentence", "paragraph", "structure"};
                return withSettings({}, {{"strategy", strategies[random() % 4]},
                                         {"size", std::to_string(12 + random() % 40)},
                                         {"overlap", std::to_string(random() % 4 * 20) + "%"}});
            };
            Pipeline pipeline(Source{"a.md", text});
            Recipe recipe = anyRecipe();
            Review review;
            for (int step = 0; step < 10; ++step) {
                if (step % 4 == 3)
                    recipe = anyRecipe();
                const Result result = runReviewed(pipeline, recipe, review, false);
                const std::string& cleaned = result.text();
                Span before;
                for (const Chunk& chunk : result.chunks()) {
                    const Span span = chunk.span;
                    QVERIFY(!span.empty() && trimmed(cleaned, span) == span);
                    QVERIFY(before.empty() || (span.start > before.start && span.end > before.end));
                    QVERIFY(span.start <= before.end || trimmed(cleaned, {before.end, span.start}).empty());
                    QVERIFY(canCutAt(cleaned, span.start) && canCutAt(cleaned, span.end));
                    QCOMPARE(chunk.size, result.tokenizer->count(
                                             std::string(result.set->contextOf(chunk)).append(span.of(cleaned))));
                    const Span shared{span.start, std::max(span.start, before.end)};
                    QCOMPARE(chunk.shared, result.tokenizer->count(shared.of(cleaned)));
                    before = span;
                }
                QVERIFY(trimmed(cleaned, {before.end, cleaned.size()}).empty());
                if (result.chunks().empty())
                    break;
                const std::size_t chunk = random() % result.chunks().size();
                const std::size_t offset = random() % cleaned.size();
                const auto cut = step % 3 == 0   ? splitAt(result, offset)
                                 : step % 3 == 1 ? moveBoundary(result, chunk, offset)
                                                 : mergeWithNext(result, chunk);
                if (cut)
                    review.cuts.push_back(*cut);
            }
            made += review.cuts.size();
        }
        QVERIFY(made > 700);
    }

    void splitsMergesAndMovesBoundaries() {
        const auto parts = paragraphs(5);
        const std::string text = textOf(parts);
        const Result plain = run(text);
        const std::size_t inSecond = text.find(". The", text.find(parts[1])) + 2;
        const std::string head = parts[1].substr(0, parts[1].find(". The") + 1);
        const std::string tail = parts[1].substr(head.size() + 1);

        const Result split = run(text, {.cuts = {*splitAt(plain, inSecond)}});
        QCOMPARE(q(chunkText(split, 1)), q(head));
        QCOMPARE(q(chunkText(split, 2)), q(tail));
        QCOMPARE(split.chunks()[2].context, 0);
        QCOMPARE(q(Records(split).at(1).policy), "manual-v1");
        QCOMPARE(Records(split).at(0).id, Records(plain).at(0).id);
        QCOMPARE(split.analysis->statistics.chunks, 6);

        const Result merged = run(text, {.cuts = {*mergeWithNext(plain, 1)}});
        QCOMPARE(q(chunkText(merged, 1)), q(parts[1] + "\n\n" + parts[2]));
        QVERIFY(merged.analysis->chunks[1].findings.has(Finding::OverSize));
        QCOMPARE(merged.budget.topK, 4);

        const Result later = run(text, {.cuts = {*moveBoundary(plain, 1, inSecond)}});
        QCOMPARE(q(chunkText(later, 0)), q(parts[0] + "\n\n" + head));
        QCOMPARE(q(chunkText(later, 1)), q(tail));
        const Result earlier = run(text, {.cuts = {*moveBoundary(plain, 2, inSecond)}});
        QCOMPARE(q(chunkText(earlier, 1)), q(head));
        QCOMPARE(q(chunkText(earlier, 2)), q(tail + "\n\n" + parts[2]));

        QVERIFY(!splitAt(plain, plain.chunks()[1].span.start));
        QVERIFY(!splitAt(plain, text.size()));
        QVERIFY(!mergeWithNext(plain, 4));
        QVERIFY(!moveBoundary(plain, 0, 10));
    }

    void cutsSurviveRetuningAndEditsElsewhere() {
        auto parts = paragraphs(8);
        const Result plain = run(textOf(parts));
        const std::string both = parts[3] + "\n\n" + parts[4];
        const Review review{.cuts = {*mergeWithNext(plain, 3)}};
        parts.insert(parts.begin(), "A new opening.");
        for (const int size : {15, 40, 100, 1000}) {
            const Result result = run(textOf(parts), review, inWords(size));
            QCOMPARE(result.review->cuts[0].standing, Standing::Fresh);
            QVERIFY(std::ranges::any_of(result.chunks(), [&](auto& c) { return c.span.of(result.text()) == both; }));
        }
        parts.erase(parts.begin() + 4, parts.begin() + 6);
        QCOMPARE(run(textOf(parts), review).review->cuts[0].standing, Standing::Lost);
    }

    void verdictsFollowTheirTextThroughRandomEdits() {
        std::mt19937 random(3);
        for (unsigned round = 0; round < 60; ++round) {
            auto parts = paragraphs(20, round);
            const std::size_t chunk = random() % parts.size();
            const std::string judged = parts[chunk];
            const Review review = verdictOn(run(textOf(parts)), chunk);
            std::erase_if(parts, [&](const std::string& part) { return part != judged && random() % 3 == 0; });
            for (const std::string& part : paragraphs(5, 1000 + round))
                parts.insert(parts.begin() + random() % (parts.size() + 1), part);
            const std::string text = round % 2 == 0 ? textOf(parts) : replaced(textOf(parts), "\n", "\r\n");

            const Result moved = run(text, review);
            QCOMPARE(moved.review->verdicts[0].standing, Standing::Fresh);
            QCOMPARE(q(chunkText(moved, moved.review->verdicts[0].chunks.at(0))), q(judged));

            const std::string edited = std::string(judged).insert(judged.find(' ', random() % 120), " new");
            const Result changed = run(replaced(text, judged, edited), review);
            QCOMPARE(changed.review->verdicts[0].standing, Standing::Stale);
            QCOMPARE(changed.review->verdicts[0].chunks.size(), 1);
            QCOMPARE(q(chunkText(changed, changed.review->verdicts[0].chunks[0])), q(edited));

            const Result gone = run(replaced(text, judged, ""), review);
            QCOMPARE(gone.review->verdicts[0].standing, Standing::Lost);
            QCOMPARE(gone.review->lost, 1);
            QCOMPARE(gone.review->review, review);
        }
    }

    void tellsEqualPassagesApartByTheirSurroundings() {
        auto parts = paragraphs(9);
        parts[1] = parts[7] = parts[4];
        const Review review = verdictOn(run(textOf(parts)), 4);
        const auto more = paragraphs(3, 2);
        parts.insert(parts.begin(), more.begin(), more.end());
        QCOMPARE(run(textOf(parts), review).review->verdicts[0].chunks, std::vector<std::size_t>{7});
    }

    void findsAVeryShortChunk() {
        const Recipe recipe = inWords(1);
        const Review review = verdictOn(run("one two 三 four", {}, recipe), 2);
        const Result result = run("zero one two 三 four", review, recipe);
        QCOMPARE(result.review->verdicts[0].standing, Standing::Fresh);
        QCOMPARE(result.review->verdicts[0].chunks, std::vector<std::size_t>{3});
    }

    void aVerdictIsStaleOnlyWhileItsChunkDiffers() {
        const std::string text = textOf(paragraphs(6));
        const Review review = verdictOn(run(text), 2);
        QCOMPARE(run(text, review, inWords(45, {{"clean", "none"}})).review->stale, 0);
        const Result retuned = run(text, review, inWords(12));
        QCOMPARE(retuned.review->verdicts[0].standing, Standing::Stale);
        QCOMPARE(retuned.review->verdicts[0].chunks, (std::vector<std::size_t>{6, 7, 8}));
        QVERIFY(Records(retuned).at(7).review.at(0).stale);
    }

    void excludedTextStaysOutAtAnySize() {
        auto parts = paragraphs(7);
        parts[3] = "Zebra" + replaced(parts[3], " ", " zebra-");
        const std::string text = textOf(parts);
        const Review review = verdictOn(run(text), 3, Judgement::Exclude);
        const Result same = run(text, review);
        QCOMPARE(std::ranges::count(exported(same), '\n'), 6);
        QCOMPARE(q(reviewWarnings(same)), QStringList{"Left out 1 chunk that a reviewer excluded."});
        for (const int size : {7, 25, 60, 100}) {
            const Result retuned = run(text, review, inWords(size, {{"strategy", "window"}}));
            QVERIFY(!contains(exported(retuned), "ebra"));
            QVERIFY(contains(exported(retuned), parts[6].substr(parts[6].size() - 9)));
            QCOMPARE(retuned.review->staleExcluded, retuned.review->excluded);
        }
    }

    void anExclusionSparesNeighboursThatOnlyOverlapIt() {
        const std::string text = textOf(paragraphs(7));
        const Recipe recipe = inWords(40, {{"strategy", "window"}, {"overlap", "8"}});
        const Result plain = run(text, {}, recipe);
        const std::size_t middle = text.find(' ', plain.chunks()[3].span.start + 100);
        const Result edited =
            run(std::string(text).insert(middle, "s"), verdictOn(plain, 3, Judgement::Exclude), recipe);
        QCOMPARE(edited.review->verdicts[0].standing, Standing::Stale);
        QCOMPARE(edited.review->verdicts[0].chunks, std::vector<std::size_t>{3});
    }

    void judgingOnePartOfAStaleExclusionLeavesTheRestExcluded() {
        const std::string text = textOf(paragraphs(3));
        Review review = verdictOn(run(text), 1, Judgement::Exclude);
        for (const std::size_t chunk : {3, 4, 5}) {
            const Result result = run(text, review, inWords(12));
            QCOMPARE(result.review->excluded, 6 - chunk);
            judge(review, result, chunk, "first", Judgement::Accept, "");
        }
        QCOMPARE(run(text, review, inWords(12)).review->stale, 0);
        QCOMPARE(review.verdicts.size(), 3);
    }

    void judgingManyChunksKeepsTheirNotesAndSettlesAStaleVerdict() {
        const std::string text = textOf(paragraphs(3));
        Review review;
        judge(review, run(text), 1, "first", Judgement::Exclude, "Why?");
        judge(review, run(text), 0, "second", Judgement::Flag, "");
        judgeAll(review, run(text, review, inWords(12)), {2, 3, 4, 5}, "first", {Judgement::Accept});
        const Result result = run(text, review, inWords(12));
        QCOMPARE(result.review->excluded, 0);
        QCOMPARE(review.verdicts.size(), 5);
        QCOMPARE(verdictBy(result, 2, "first")->note, "");
        QCOMPARE(verdictBy(result, 5, "first")->note, "Why?");
        judgeAll(review, result, {0, 2, 3, 4, 5}, "first", {Judgement::None, ""});
        QCOMPARE(review.verdicts.size(), 1);
    }

    void twoReviewersStandSideBySide() {
        const std::string text = textOf(paragraphs(4));
        const Result plain = run(text);
        Review review = verdictOn(plain, 1);
        const Anchor sent = anchorFromPlace(placeText(AnchorMaker(plain).ofChunk(1)));
        QCOMPARE(mergeVerdicts(review, {{sent, Judgement::Flag, "Too vague", "second"}}).added, 1);
        QCOMPARE(mergeVerdicts(review, {{sent, Judgement::Flag, "Too vague", "second"}}).unchanged, 1);
        QCOMPARE(mergeVerdicts(review, {{sent, Judgement::Flag, "Fine", "second"}}).replaced, 1);
        mergeVerdicts(review, {{anchorOfQuote(chunkText(plain, 2)), Judgement::Accept, "", "third"}});
        const Records records(
            run("A line more.\n\n" + std::string(40, 'x') + " " + textOf(paragraphs(1, 9)) + text, review));
        QCOMPARE(records.at(2).review,
                 (std::vector<RecordVerdict>{{"accept", "", "first"}, {"flag", "Fine", "second"}}));
        QCOMPARE(records.at(3).review, (std::vector<RecordVerdict>{{"accept", "", "third"}}));
        for (const char* place : {"", "p1", "p2.0.0.0.0.0.0.0", "p1.5.1.0.0.0.0.0", "p1.0.1.0.0.0.0.0.7", "=1+1"})
            QCOMPARE(errorOf([&] { anchorFromPlace(place); })->code(), ErrorCode::Damaged);
    }
};

QTEST_GUILESS_MAIN(ReviewTest)
#include "test.moc"
