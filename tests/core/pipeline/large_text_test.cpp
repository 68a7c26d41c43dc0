#include "core/pipeline/cleaning_figures.h"
#include "core/pipeline/pipeline.h"
#include "core/read/markup/plain_text.h"
#include "core/text/boundaries/sentences.h"

#include <QTest>

using namespace chunkscope;

namespace {

Result runOn(const std::string& unit, int times) {
    std::string text;
    for (int i = 0; i < times; ++i)
        text += unit;
    return Pipeline(Source{"a.md", text, {}}).run({});
}

} // namespace

/// What is done differently for a large text gives what is done for a small one.
class LargeTextTest : public QObject {
    Q_OBJECT

private slots:
    void figuresBySlicesAddUpAndStayClose() {
        const Result result =
            runOn("The \uFB01ne   saws are lent.  \r\n\r\n| a | b |\r\n| - | - |\r\n| 1 | 2 |\r\n\r\n", 400);
        const CleaningFigures whole = countCleaning(result);
        const CleaningFigures sliced = countCleaning(result, {}, result.text().size() / 4);
        QCOMPARE(sliced.tokensBefore, whole.tokensBefore);
        QVERIFY(whole.rules.at(Rule::Ligatures).tokensSaved > 0);
        std::ptrdiff_t saved = 0;
        for (const auto& [rule, figures] : sliced.rules) {
            QCOMPARE(figures.edits, whole.rules.at(rule).edits);
            QVERIFY(std::abs(figures.tokensSaved - whole.rules.at(rule).tokensSaved) <= 8);
            saved += figures.tokensSaved;
        }
        QCOMPARE(sliced.tokensBefore - saved, sliced.tokensAfter);
    }

    void aLoneRuleSavedItAll() {
        const CleaningFigures figures = countCleaning(runOn("A \uFB01ne saw.", 50));
        QVERIFY(figures.tokensBefore > figures.tokensAfter);
        QCOMPARE(figures.tokensBefore - figures.rules.at(Rule::Ligatures).tokensSaved, figures.tokensAfter);
    }

    void twoThreadsFindTheSameSentences() {
        const std::string unit = "Fees\n\nDr. Lee lends saws. Each is lent\nfor a week.\n\n";
        const std::vector<Span> own = findSentences(plainTextDocument(unit), "en");
        std::string text;
        std::vector<Span> expected;
        for (; text.size() < 4'500'000; text += unit)
            for (const Span span : own)
                expected.push_back({text.size() + span.start, text.size() + span.end});
        QCOMPARE(own.size(), 3U);
        QVERIFY(findSentences(plainTextDocument(text), "en") == expected);
    }
};

QTEST_GUILESS_MAIN(LargeTextTest)
#include "test.moc"
