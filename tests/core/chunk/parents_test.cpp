#include "core/analyze/explanation.h"
#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/review/manual_cuts.h"
#include "core/review/reviewed.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"

using namespace chunkscope;
using test::q;

namespace {

const std::string rules =
    "We lend saws. We lend drills.\n\nPay at once. Keep the slip.\n\nBring tools back. Clean them first.";

Result withParents(Settings more = {}) {
    more.insert(more.begin(), {{"unit", "words"}, {"size", "3"}, {"overlap", "0"}, {"parent-size", "6"}});
    return test::chunked(rules, more);
}

} // namespace

class ParentsTest : public QObject {
    Q_OBJECT

private slots:
    void aRecordCarriesItsParent() {
        const Records records(withParents());
        QCOMPARE(records.size(), 6U);
        const RecordParent parent = records.at(2).parent.value();
        QCOMPARE(q(parent.text), "Pay at once. Keep the slip.");
        QCOMPARE(rules.substr(parent.charStart, parent.charEnd - parent.charStart), parent.text);
        QCOMPARE(parent.tokenCount, 8U);
        QVERIFY(records.at(3).parent == parent);
        QVERIFY(records.at(4).parent->id != parent.id);
        QVERIFY(q(jsonLine(records.at(2), {"parent"}))
                    .endsWith(R"("char_start":31,"char_end":58,"token_count":8}})"
                              "\n"));
    }

    void withoutAParentSizeTheFieldIsNull() {
        QCOMPARE(q(jsonLine(Records(test::chunked(rules, {})).at(0), {"parent"})), "{\"parent\":null}\n");
    }

    void overlapStopsAtAParentAndThatIsNoFinding() {
        const Result result = withParents({{"size", "4"}, {"overlap", "1"}});
        QCOMPARE(result.chunks()[1].shared, 1U);
        QCOMPARE(result.chunks()[2].shared, 0U);
        QCOMPARE(result.analysis->statistics.count(Finding::OverlapMissing), 0U);
        QVERIFY(q(explainChunk(*result.measured, *result.set, 2, result.recipe).whyOverlap).contains("parent"));
    }

    void theBudgetCountsWhatAHitReturns() {
        const auto tokensOfOneHit = [](Settings settings) {
            settings.emplace_back("top-k", "1");
            return withParents(settings).budget.topKTokens;
        };
        const std::size_t chunk = tokensOfOneHit({{"parent-size", "0"}});
        QVERIFY(tokensOfOneHit({}) >= 2 * chunk - 2);
        QVERIFY(tokensOfOneHit({{"parent-size", "0"}, {"neighbours", "1"}}) >= 3 * chunk - 3);
        QCOMPARE(withParents({{"top-k", "5"}}).budget.topK, 3U);
    }

    void aMergeAcrossParentsJoinsThem() {
        const Result plain = withParents();
        const Result merged = reviewed(plain, {.cuts = {mergeWithNext(plain, 1).value()}});
        QCOMPARE(merged.set->parents.size(), 2U);
        for (const Chunk& chunk : merged.chunks())
            QVERIFY(merged.set->parents.at(chunk.parent).span.contains(chunk.span));
        QCOMPARE(merged.set->parents[0].size, 12U);
    }

    void excludedTextDoesNotLeaveInsideAParent() {
        const Result plain = withParents();
        Review review;
        judge(review, plain, 3, "", Judgement::Exclude, "");
        std::string lines;
        writeJsonLines(reviewed(plain, review), {}, [&](std::string_view line) { lines += line; });
        QVERIFY(q(lines).contains("Pay at once."));
        QVERIFY(!q(lines).contains("Keep the slip"));
        QVERIFY(q(lines).contains("Bring tools back. Clean them first."));
    }

    void vectorsNeedAModel() {
        const auto error = test::errorOf([] { Records(withParents(), {.fields = {"embedding"}}); });
        QVERIFY(error && q(error->remedy()).contains("--embedding-model"));
    }
};

QTEST_APPLESS_MAIN(ParentsTest)
#include "test.moc"
