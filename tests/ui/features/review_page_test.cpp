#include "core/corpus/project/returned_review.h"
#include "core/export/records.h"
#include "core/export/text/field_text.h"
#include "core/review/reviewed.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"
#include "tests/ui/support/driver.h"
#include "ui/features/review/review_wording.h"
#include "ui/session/open_project.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QPushButton>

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

    void everyBadRowOfASheetIsListed() {
        Driver user(byParagraph());
        user.open(folder_.write("tools.txt", tools));
        string sheet = "text,verdict\n";
        for (int row = 0; row < 300; ++row)
            sheet += "Gloves are free.,maybe\n";
        user.trigger("Import Verdicts");
        user.chooseFile(folder_.write("back.csv", sheet));
        QVERIFY(user.window.noticeText().contains("300 verdicts cannot be read. Write accept"));
        user.find<QWidget>("banner").findChild<QPushButton*>()->click();
        const QStringList rows = user.find<QPlainTextEdit>("bad-rows").toPlainText().split('\n');
        QCOMPARE(rows.size(), 300);
        QCOMPARE(rows.last(), "Row 301 (line 301): \"maybe\" is not a verdict.");
    }

    void verdictsHaveTheWindowsColours() {
        REQUIRE_CHROMIUM();
        Driver user(byParagraph());
        user.open(folder_.write("colours.txt", tools));
        user.trigger("Export");
        user.chooseFile(folder_.path() / "colours.html");
        browser().open(folder_.path() / "colours.html");
        for (const auto& [appearance, scheme] :
             {std::pair{ui::Appearance::Dark, "dark"}, {ui::Appearance::Light, "light"}}) {
            ui::setAppearance(appearance);
            browser().call("Emulation.setEmulatedMedia",
                           {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
            for (const string name : {"accept", "flag", "exclude"})
                QCOMPARE(q(browser()
                               .value("getComputedStyle(document.body).getPropertyValue('--" + name + "')")
                               .get<string>()),
                         ui::colorOf(judgementNamed(name).value()).name());
        }
    }

    void theWindowExportsAFolderAsOnePageWithAMessage() {
        folder_.write("shed/a.txt", tools);
        folder_.write("shed/b.txt", "Rakes are lent.");
        Driver user(byParagraph());
        user.session.project().replace(projectOf(folder_.path() / "shed", byParagraph()), {});
        user.settle();
        const auto exportAll = [&](const string& name, const std::function<void()>& choose) {
            user.trigger("Export for Review");
            user.choose("review-scope", "all");
            choose();
            user.click("review-export");
            user.chooseFile(folder_.path() / name);
            return folder_.path() / name;
        };
        const QString page = q(readFile(exportAll(
            "shed.html", [&] { user.find<QPlainTextEdit>("review-message").setPlainText("By <Friday>, please."); })));
        QVERIFY(page.contains("By &lt;Friday>, please.") && page.contains("Gloves") && page.contains("Rakes"));

        fs::create_directory(folder_.path() / "pages");
        const QString index = q(readFile(exportAll("pages", [&] { user.click("review-folder"); }) / "index.html"));
        QVERIFY(index.contains("By &lt;Friday>, please.") && !index.contains("Rakes"));

        const QString sheet = q(readFile(exportAll("shed.csv", [&] {
            user.choose("review-format", "sheet");
            user.choose("review-separator", ",");
        })));
        QVERIFY(sheet.contains("text,verdict (accept / flag / exclude),note") && sheet.contains("Rakes"));
    }

    void theWindowSharesWhatItShows() {
        REQUIRE_CHROMIUM();
        Driver user(byParagraph());
        const fs::path document = folder_.write("shared.txt", tools);
        user.open(document);
        user.session.setOption("size", "55");
        user.settle();
        user.trigger("Share as Page");
        user.chooseFile(document);
        QCOMPARE(readFile(document), tools);

        user.trigger("Share as Page");
        user.chooseFile(folder_.path() / "shared.html");
        QVERIFY(user.window.noticeText().startsWith("Wrote shared.html"));
        browser().open(folder_.path() / "shared.html");
        browser().waitFor("chunks.length > 0");
        QCOMPARE(browser().text("#size-value"), "55 characters");
        QCOMPARE(q(browser().value("chunks.map(c => shown.text.slice(c.start, c.end))").get<std::vector<string>>()),
                 textsOf(user.session.result()));
    }

    void theWindowSharesTheLessonThatIsPlaying() {
        REQUIRE_CHROMIUM();
        folder_.write("own.txt", "Saws are lent.");
        Driver user;
        user.openSample();
        user.trigger("Open Lesson");
        user.chooseFile(folder_.write("lesson.json", R"({"format": 2, "title": "Saws", "steps": [
            {"title": "One", "text": "It has {words}.", "document": "own.txt"}, {"title": "Two", "text": "Done."}]})"));
        user.trigger("Share as Page");
        user.chooseFile(folder_.path() / "lesson.html");
        browser().open(folder_.path() / "lesson.html");
        browser().waitFor("chunks.length > 0");
        QCOMPARE(browser().text("#step-number"), "1 of 2");
        QCOMPARE(browser().text("#step-text"), "It has 3.");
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
