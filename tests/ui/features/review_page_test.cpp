#include "core/corpus/project/returned_review.h"

#include "core/export/text/field_text.h"

#include "core/export/records.h"
#include "core/review/reviewed.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"

#include <QCheckBox>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;
namespace fs = std::filesystem;

namespace {

const string tools = "Saws are lent for a week.\n\nDrills need a deposit.\n\nLadders stay indoors.\n\nGloves are free.";

/// A chunk for each paragraph of `tools`.
Recipe byParagraph() {
    return {.clean = {.rules = {}}, .chunk = {Strategy::Paragraph, Unit::Chars, 30, {}, {}}};
}

/// For each chunk, its verdicts.
QStringList verdictsOf(const Result& result) {
    QStringList chunks;
    for (std::size_t chunk = 0; chunk < result.chunks().size(); ++chunk)
        chunks << q(fieldText({.review = recordVerdicts(result, chunk)}, "review"));
    return chunks;
}

} // namespace

class ReviewPageTest : public QObject {
    Q_OBJECT

    Browser& browser() { return browser_ ? *browser_ : browser_.emplace(folder_.path()); }

    Scratch folder_;
    std::optional<Browser> browser_;

private slots:

    void cleanup() {
        if (browser_)
            QCOMPARE(browser_->complaints(), QStringList());
    }

    void aReviewGoesFromTheWindowToThePageAndBack() {
        REQUIRE_CHROMIUM();
        const fs::path page = folder_.path() / "tools.html";
        Driver user(byParagraph());
        user.open(folder_.write("tools.txt", tools));
        user.session.project().changeReview("verdicts", [&](Review& review) {
            judge(review, user.session.result(), 0, "Ana", Judgement::Flag, "Which saws?");
            judge(review, user.session.result(), 3, "Ana", Judgement::Exclude, "");
        });
        user.trigger("Export for Review");
        user.click("review-export");
        user.chooseFile(page);
        QVERIFY(user.window.noticeText().contains("Exported 3 chunks") &&
                user.window.noticeText().contains("excluded"));

        browser().open(page);
        QCOMPARE(browser().text("#c0 .said"), "Ana: flag – Which saws?");
        QCOMPARE(browser().text(".gap"), "1 chunk left out");
        browser().press("afSay a sum\x1B");
        browser().click("#c2 button[value=exclude]");
        browser().click("#download");
        QVERIFY(browser().text("#message").contains("Type your name"));
        browser().type("#reviewer", "Zoë");
        browser().open(page);
        QCOMPARE(browser().text("#tally"), "3 of 3 reviewed");
        const fs::path returned = browser().download("#download");

        user.trigger("Import Verdicts");
        user.chooseFile(returned);
        QVERIFY(user.window.noticeText().endsWith("Imported 3 verdicts."));
        QCOMPARE(verdictsOf(user.session.result()),
                 QStringList({"Ana: flag – Which saws?\nZoë: accept", "Zoë: flag – Say a sum", "Zoë: exclude",
                              "Ana: exclude"}));
        user.trigger("Undo");
        QCOMPARE(verdictsOf(user.session.result())[1], "");

        user.session.setOption("size", "50");
        user.open(folder_.write("tools.Zoë.review.json", readFile(returned)));
        QCOMPARE(verdictsOf(user.session.result()).size(), 2);
        QVERIFY(verdictsOf(user.session.result())[0].contains("Zoë: flag (stale) – Say a sum"));
        QVERIFY(verdictsOf(user.session.result())[1].contains("Zoë: exclude (stale)"));

        browser().value("localStorage.clear()");
        browser().open(page);
        QCOMPARE(browser().text("#tally"), "0 of 3 reviewed");
        browser().upload("#file", returned);
        browser().waitFor("document.getElementById('message').textContent === 'Loaded 3 of 3.'");
        browser().click("#c1 textarea");
        QCOMPARE(browser().text("#c1 textarea"), "Say a sum");
    }

    void theWindowAsksWhatASheetDoesNotSay() {
        Driver user(byParagraph());
        user.open(folder_.write("tools.txt", "Saws are lent.\n\nJackhammers require a deposit."));
        user.trigger("Import Verdicts");
        user.chooseFile(
            folder_.write("back.csv", "text;verdict;note\r\nJackhammers require a deposit.;flag;5 \x80\r\n"));
        user.enter("notice-input", "windows-1252");
        user.enter("notice-input", "Ben");
        QCOMPARE(verdictsOf(user.session.result())[1], "Ben: flag – 5 €");
    }

    void theWindowExportsASampleOfAllDocuments() {
        folder_.write("yard/a.txt", tools);
        folder_.write("yard/b.txt", tools);
        Driver user(byParagraph());
        user.session.project().replace(projectOf(folder_.path() / "yard", byParagraph()), {});
        user.settle();
        user.trigger("Export for Review");
        QVERIFY(!user.find<QCheckBox>("review-pictures").isEnabled());
        user.choose("review-format", "csv");
        user.choose("review-scope", "all");
        user.choose("review-separator", ";");
        user.click("review-sample");
        user.enter("review-sample-size", "3");
        user.chooseFile(folder_.path() / "yard.csv");
        const QString csv = q(readFile(folder_.path() / "yard.csv"));
        QVERIFY(csv.count("\n\"a.txt\";") == 3 && csv.count("\n\"b.txt\";") == 3);
        QVERIFY(user.window.noticeText().contains("sample of 6 of 8 chunks"));
    }
};

QTEST_MAIN(ReviewPageTest)
#include "test.moc"
