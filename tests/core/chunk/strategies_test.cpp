#include "core/analyze/explanation.h"
#include "core/export/records.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"

using namespace chunkscope;
using test::chunked;
using test::q;
using test::textsOf;

namespace {

Settings inWords(int size, int overlap = 0, const std::string& strategy = "structure") {
    return {{"unit", "words"},
            {"size", std::to_string(size)},
            {"overlap", std::to_string(overlap)},
            {"strategy", strategy}};
}

Settings with(Settings settings, const std::string& name, const std::string& value) {
    settings.emplace_back(name, value);
    return settings;
}

QStringList contextsOf(const Result& result) {
    QStringList contexts;
    for (const Chunk& chunk : result.chunks())
        contexts << q(result.set->contextOf(chunk));
    return contexts;
}

Explanation why(const Result& result, std::size_t index) {
    return explainChunk(*result.measured, *result.set, index, result.recipe);
}

const std::string table = "| Tool | Fee |\n|---|---|\n| saw | 2 |\n| drill | 5 |\n| ladder | 3 |\n| mixer | 9 |";

} // namespace

class StrategiesTest : public QObject {
    Q_OBJECT

private slots:
    void windowsEndWithTheFirstThatReachesTheEnd() {
        QCOMPARE(textsOf(chunked("a b c d e f g", inWords(4, 1, "window"))), QStringList({"a b c d", "d e f g"}));
    }

    void sentencesArePackedAndRepeatedWhole() {
        QCOMPARE(textsOf(chunked("We lend saws. Pay first. Bring them back clean.", inWords(6, 3, "sentence"))),
                 QStringList({"We lend saws. Pay first.", "Pay first. Bring them back clean."}));
    }

    void theTotalsShowWhatOverlapAndContextCost() {
        const Statistics totals =
            chunked("# Loans\n\nWe lend saws. Pay first. Bring them back clean.", inWords(7, 2)).analysis->statistics;
        QCOMPARE(totals.chunks, 2U);
        QCOMPARE(totals.overlapTokens, 3U);
        QCOMPARE(totals.contextTokens, 3U);
        QCOMPARE(totals.documentTokens(), totals.textTokens);
    }

    void wordsThatAMarkDividesAreCutAndRepeatedWhole() {
        for (const std::string divider : {"፡", "་"}) {
            std::string text;
            for (const char* word : {"ሰው", "ሁሉ", "ሲወለድ", "ነጻና", "በክብርና", "በመብትም", "እኩልነት", "ያለው", "ነው"})
                text += word + divider;
            const Result result =
                chunked(text, {{"strategy", "sentence"}, {"unit", "chars"}, {"size", "20"}, {"overlap", "8"}});
            QVERIFY(result.chunks().size() > 2);
            QCOMPARE(result.analysis->statistics.count(Finding::MidWord), 0U);
            QCOMPARE(result.analysis->statistics.count(Finding::OverlapMissing), 0U);
            QCOMPARE(q(Records(result).at(0).policy), "sentence-v2");
        }
    }

    void twoAmharicDividersEndASentence() {
        QCOMPARE(textsOf(chunked("ሰው፡ነጻ፡ነው፡፡ሁሉ፡እኩል፡ነው፡፡", {{"unit", "sentences"}, {"size", "1"}})).size(), 2);
    }

    void noSizeIsSuggestedThatTheModelWouldTruncate() {
        const Settings small = with(inWords(14), "min-size", "0");
        QVERIFY(why(chunked(table, small), 0).sizeToKeepWhole);
        const Explanation limited = why(chunked(table, with(small, "input-limit", "20")), 0);
        QVERIFY(!limited.sizeToKeepWhole);
        QVERIFY(q(limited.whyEnd).contains("longer than the 20 tokens"));
    }

    void adviceNamesNoStrategyThatIsInUse() {
        for (const FindingInfo& info : allFindings())
            QVERIFY2(!q(adviceFor(info.finding, {})).contains("structure", Qt::CaseInsensitive),
                     qPrintable(q(info.name)));
        QVERIFY(q(adviceFor(Finding::TableCut, withSettings({}, {{"strategy", "window"}}))).contains("Structure"));
    }

    void aCutThatNoRecipeOfThisSizeAvoidsIsARemark() {
        const Statistics forced = chunked(table, inWords(14)).analysis->statistics;
        QVERIFY(forced.count(Finding::TableCut) > 0);
        QCOMPARE(forced.remarks.at(Finding::TableCut), forced.count(Finding::TableCut));
        const Statistics avoidable =
            chunked("Our fees are these ones here.\n\n" + table, inWords(28, 0, "sentence")).analysis->statistics;
        QCOMPARE(avoidable.count(Finding::TableCut), 1U);
        QCOMPARE(avoidable.remarkCount(), 0U);
    }

    void aSectionsNameHoldsWordsAndNoMarkup_data() {
        QTest::addColumn<QString>("heading");
        QTest::addColumn<QString>("name");
        QTest::newRow("link and id") << "# [Late fees](https://example.org/fees) {#fees}" << "Late fees";
        QTest::newRow("emphasis") << "## **Late** _fees_ &amp; `a*b`" << "Late fees & a*b";
        QTest::newRow("tags and a badge")
            << "## <a id=\"x\"></a>Repairs ![new](b.svg) <Badge text=\"new\" />" << "Repairs";
        QTest::newRow("brackets in code") << "# `bind([port][, address])`" << "bind([port][, address])";
        QTest::newRow("a logo alone") << "# ![Tool library](logo.png)" << "Tool library";
        QTest::newRow("reference link") << "# [Repairs][1]" << "Repairs";
        QTest::newRow("no markup") << "# a < b, snake_case_name and C#" << "a < b, snake_case_name and C#";
    }

    void aSectionsNameHoldsWordsAndNoMarkup() {
        QFETCH(QString, heading);
        QFETCH(QString, name);
        const Record record = Records(chunked(heading.toStdString() + "\n\nText.", {})).at(0);
        QCOMPARE(q(record.section), QStringList(name));
        QCOMPARE(q(record.policy), heading.endsWith(name) ? "structure-v1" : "structure-v2");
    }

    void aParagraphThatFitsStaysWhole() {
        QCOMPARE(textsOf(chunked("One two.\n\nThree four. Five six.", inWords(4, 0, "paragraph"))),
                 QStringList({"One two.", "Three four. Five six."}));
    }

    void aLongSentenceIsCutAtClausesBeforeWords() {
        QCOMPARE(textsOf(chunked("When it rains, we close the yard early.", inWords(5, 0, "sentence"))),
                 QStringList({"When it rains,", "we close the yard early."}));
    }

    void unspacedTextIsCutBetweenDictionaryWords() {
        const Settings settings{{"unit", "chars"}, {"size", "3"}, {"overlap", "0"}, {"strategy", "sentence"}};
        QCOMPARE(textsOf(chunked("我们喜欢学习", settings)), QStringList({"我们", "喜欢", "学习"}));
    }

    void recursiveKeepsSeparatorsOnTheSideAskedFor() {
        const Settings settings{
            {"strategy", "recursive"}, {"unit", "chars"}, {"size", "5"}, {"overlap", "0"}, {"separators", R"([";"])"}};
        QCOMPARE(textsOf(chunked("abc;def;gh", settings)), QStringList({"abc", ";def", ";gh"}));
        QCOMPARE(textsOf(chunked("abc;def;gh", with(settings, "keep-separator", "end"))),
                 QStringList({"abc;", "def;", "gh"}));
    }

    void aHeadingStartsAChunkAndOverlapDoesNotCrossIt() {
        const Result result = chunked("# Depot\n\nWe lend tools.\n\n## Fees\n\nSaws cost two.", inWords(20, 5));
        QCOMPARE(textsOf(result), QStringList({"# Depot\n\nWe lend tools.", "## Fees\n\nSaws cost two."}));
        QCOMPARE(contextsOf(result), QStringList({"", "Depot\n\n"}));
        QVERIFY(result.analysis->statistics.findings.empty());
        QCOMPARE(q(why(result, 1).whyOverlap), "Overlap does not cross a heading, or enter a table or code.");
    }

    void aSmallSectionJoinsItsNeighbour() {
        const std::string text = "# A\n\nShort.\n\n# B\n\nThis section has enough words to stand.";
        QCOMPARE(chunked(text, with(inWords(20), "min-size", "5")).chunks().size(), 1U);
        QCOMPARE(chunked(text, with(inWords(20), "min-size", "2")).chunks().size(), 2U);
    }

    void aSectionDoesNotEndInATinyRemainder() {
        const std::string text = "One two three four five.\n\nSix seven eight nine ten.\n\nEnd.";
        QCOMPARE(textsOf(chunked(text, inWords(10, 0, "paragraph"))).last(), "End.");
        QCOMPARE(textsOf(chunked(text, with(inWords(10), "min-size", "3"))).last(),
                 "Six seven eight nine ten.\n\nEnd.");
    }

    void aTableThatFitsStaysWhole() {
        QVERIFY(textsOf(chunked("These are the fees for one week.\n\n" + table, inWords(28))).contains(q(table)));
    }

    void laterPartsOfALongTableCarryItsHeader() {
        const Result result = chunked(table, inWords(16));
        QCOMPARE(textsOf(result).last(), "| ladder | 3 |\n| mixer | 9 |");
        QCOMPARE(contextsOf(result), QStringList({"", "| Tool | Fee |\n|---|---|\n"}));
        QCOMPARE(why(result, 1).contextSize, 6U);
    }

    void longCodeIsCutAtBlankLines() {
        QCOMPARE(textsOf(chunked("```\na = 1\nb = 2\n\nc = 3\nd = 4\n```", inWords(11))),
                 QStringList({"```\na = 1\nb = 2", "c = 3\nd = 4\n```"}));
    }

    void theSizeThatAnExplanationNamesKeepsTheTableWhole() {
        const std::string text = "# Fees\n\n" + table;
        const Explanation cut = why(chunked(text, inWords(16)), 0);
        QCOMPARE(cut.endsAt, Boundary::Row);
        const int size = static_cast<int>(cut.sizeToKeepWhole.value());
        QCOMPARE(chunked(text, inWords(size)).chunks().size(), 1U);
        QCOMPARE(chunked(text, inWords(size - 1)).chunks().size(), 2U);
    }

    void anExplanationSaysWhatDidNotFit() {
        const Result result = chunked("We lend saws. Pay first. Bring them back clean.", inWords(6, 3, "sentence"));
        QCOMPARE(q(why(result, 0).whyEnd), "The next sentence did not fit: with it, the chunk would have 9 words.");
        QCOMPARE(why(result, 1).overlapAsked, 3U);
        QCOMPARE(why(result, 1).overlapGot, 2U);
    }

    void findingsMarkTheChunkAtFault_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<Settings>("settings");
        QTest::addColumn<int>("chunk");
        const Settings undividable = with(inWords(2, 0, "recursive"), "separators", R"(["\n"])");
        QTest::newRow("over-size") << "a b c" << undividable << 0;
        QTest::newRow("truncated") << "a b c d e" << with(inWords(9), "input-limit", "3") << 0;
        QTest::newRow("unspaced") << "门开了灯亮了门开了灯亮了" << inWords(9) << 0;
        QTest::newRow("mid-word") << "wheelbarrow" << with(inWords(6, 0, "window"), "unit", "chars") << 0;
        QTest::newRow("mid-sentence") << "We lend saws here." << inWords(2, 0, "window") << 0;
        QTest::newRow("table-cut") << q(table) << inWords(16) << 0;
        QTest::newRow("code-cut") << "```\na = 1\nb = 2\n```" << inWords(4, 0, "window") << 0;
        QTest::newRow("ends-on-heading") << "Hello.\n\n# Fees\n\nPay now." << inWords(3, 0, "window") << 0;
        QTest::newRow("tiny") << "a b c d e" << with(inWords(4, 0, "window"), "min-size", "2") << 1;
        QTest::newRow("overlap-missing") << "a b c d\n\ne f g h" << inWords(5, 2, "recursive") << 1;
    }

    void findingsMarkTheChunkAtFault() {
        QFETCH(QString, text);
        QFETCH(Settings, settings);
        QFETCH(int, chunk);
        const Finding finding = findingNamed(QTest::currentDataTag());
        const Result result = chunked(text.toStdString(), settings);
        QVERIFY(result.analysis->chunks.at(chunk).findings.has(finding));
        QCOMPARE(result.analysis->statistics.count(finding), 1U);
        QVERIFY(chunked(text.toStdString(), {}).analysis->statistics.findings.empty());
    }

    void theTailPastTheInputLimitIsMarkedAndCounted() {
        const Result result = chunked("one two three four five", {{"input-limit", "3"}});
        QCOMPARE(q(result.analysis->chunks[0].truncated.of(result.text())), "four five");
        QCOMPARE(result.analysis->statistics.truncatedTokens, 2U);
    }

    void tooManyChunksAreRefusedByTheLimit() {
        const auto error = test::errorOf([] { chunked("a b c d", with(inWords(1, 0, "window"), "max-chunks", "3")); });
        QVERIFY(error && q(error->what()).contains("limit of 3"));
    }
};

QTEST_APPLESS_MAIN(StrategiesTest)
#include "test.moc"
