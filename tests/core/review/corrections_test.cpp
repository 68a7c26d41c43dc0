#include "core/export/records.h"
#include "core/review/corrections.h"
#include "core/review/reviewed.h"
#include "tests/support/checks.h"
#include "tests/support/laws.h"
#include "tests/support/random_text.h"

using namespace chunkscope;
using test::q;

namespace {

const std::string paper =
    "# Loans\n\nMembers may b0rr0w up to three tools at a time from the shelves by the door.\n\n"
    "Late fees\nA late tool costs two euros for each day that the desk is open.\n\n"
    "## References\n\nA list of books.\n\n### Older ones\n\nMore books.\n\n## Contact\n\nAsk at the desk.";

/// A document that is corrected step by step, as in the window.
struct Corrected {
    explicit Corrected(std::string text = paper) : pipeline(Source{"paper.md", std::move(text)}) {}

    Result result() { return runReviewed(pipeline, {}, review, false); }
    Span find(std::string_view words) {
        const std::size_t at = result().text().find(words);
        return {at, at + words.size()};
    }
    void add(const std::optional<Correction>& correction) { review.corrections.push_back(correction.value()); }
    QString text() { return q(result().text()); }

    Pipeline pipeline;
    Review review;
};

} // namespace

class CorrectionsTest : public QObject {
    Q_OBJECT

private slots:
    void aReplacementIsAnEditOfCleaningAndCanBeTakenBack() {
        Corrected document;
        document.add(replacePassage(document.result(), document.find("b0rr0w"), "borrow"));
        QVERIFY(document.text().contains("may borrow up"));
        QCOMPARE(document.result().cleaned->edits.countOf(Rule::Corrections), 1U);
        document.review.corrections.clear();
        QCOMPARE(document.text(), q(paper));
    }

    void aPartOfAReplacementCanBeReplacedAgain() {
        Corrected document;
        document.add(replacePassage(document.result(), document.find("b0rr0w"), "take away"));
        document.add(replacePassage(document.result(), document.find("away"), "home"));
        QVERIFY(document.text().contains("may take home up"));
    }

    void aLineBecomesAHeadingAndAHeadingALine() {
        Corrected document;
        const std::size_t line = document.find("fees").start;
        document.add(setHeading(document.result(), {line, line}, 2));
        document.add(setHeading(document.result(), document.find("Contact"), 0));
        const Result result = document.result();
        QCOMPARE(q(result.measured->outline.sectionOf(document.find("two euros"))),
                 QStringList({"Loans", "Late fees"}));
        QCOMPARE(q(result.measured->outline.sectionOf(document.find("Ask at")).back()), "Older ones");
        QVERIFY(document.text().endsWith("\n\nContact\n\nAsk at the desk."));
    }

    void aSectionGoesWithItsSubsections() {
        Corrected document;
        document.add(leaveOutSection(document.result(), document.find("A list").start));
        QVERIFY(document.text().endsWith("the desk is open.\n\n## Contact\n\nAsk at the desk."));
    }

    void correctionsFollowTheirTextThroughAnEditElsewhere() {
        Corrected document;
        document.add(replacePassage(document.result(), document.find("A late tool costs two euros for each day"),
                                    "It is free on days"));
        Corrected edited("A new first paragraph.\n\n" + paper);
        edited.review = document.review;
        QVERIFY(edited.text().contains("It is free on days that the desk"));

        Corrected other("Nothing of that text is left in this file at all.");
        other.review = document.review;
        QVERIFY(q(reviewWarnings(other.result())).join(" ").contains("1 correction"));
    }

    void randomCorrectionsKeepTheLaws() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 random(seed);
            Corrected document(test::randomText(random, 80));
            for (int step = 0; step < 5; ++step) {
                const Result result = document.result();
                const auto& sentences = result.measured->outline.sentences();
                if (sentences.empty())
                    break;
                const Span passage = sentences[random() % sentences.size()];
                const auto kind = random() % 4;
                if (const auto correction = kind == 0 ? setHeading(result, passage, random() % 3)
                                            : kind == 1
                                                ? leaveOutSection(result, passage.start)
                                                : replacePassage(result, passage, kind == 2 ? "" : "New words."))
                    document.add(correction);
                QVERIFY2(test::brokenLaw(document.result()).empty(), qPrintable(QString::number(seed)));
            }
        }
    }
};

QTEST_APPLESS_MAIN(CorrectionsTest)
#include "test.moc"
