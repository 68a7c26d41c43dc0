#include "core/corpus/project/returned_review.h"
#include "core/export/corpus_export.h"
#include "core/export/text/field_text.h"
#include "core/read/formats.h"
#include "core/read/pdf/jpeg_pages.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/review/reviewed.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/state/open_project.h"

#include <QCheckBox>
#include <QPainter>
#include <QPdfWriter>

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

Result resultOf(const string& name, const string& text, const Recipe& recipe = byParagraph()) {
    return Pipeline(Source{name, text, {}}).run(recipe);
}

/// For each chunk, its verdicts.
QStringList verdictsOf(const Result& result) {
    QStringList chunks;
    for (std::size_t chunk = 0; chunk < result.chunks().size(); ++chunk)
        chunks << q(fieldText({.review = recordVerdicts(result, chunk)}, "review"));
    return chunks;
}

void writePdf(const fs::path& file) {
    QPdfWriter pdf(q(file.string()));
    pdf.setResolution(72);
    QPainter painter(&pdf);
    painter.drawText(100, 200, "Saws are lent for a week.");
    pdf.newPage();
    painter.drawText(100, 400, "Drills need a deposit.");
}

} // namespace

class ReviewPageTest : public QObject {
    Q_OBJECT

    Browser& browser() { return browser_ ? *browser_ : browser_.emplace(folder_.path()); }

    fs::path pageOf(const Result& result, const ExportOptions& options = {ExportFormat::Html}) {
        string page;
        exportChunks(result, {}, options, [&](std::string_view bytes) { page += bytes; });
        return folder_.write("page.html", page);
    }

    Scratch folder_;
    std::optional<Browser> browser_;

private slots:
    void initTestCase() { addPdfFormats(); }

    void cleanup() {
        if (browser_)
            QCOMPARE(browser_->complaints(), QStringList());
    }

    void aReviewGoesFromTheWindowToThePageAndBack() {
        REQUIRE_CHROMIUM();
        const fs::path page = folder_.path() / "tools.html";
        Driver user(byParagraph());
        user.open(folder_.write("tools.txt", tools));
        ui::OpenProject::of(user.state).changeReview("verdicts", [&](Review& review) {
            judge(review, user.state.result(), 0, "Ana", Judgement::Flag, "Which saws?");
            judge(review, user.state.result(), 3, "Ana", Judgement::Exclude, "");
        });
        user.trigger("Export for Review");
        user.click("review-export");
        user.chooseFile(page);
        QVERIFY(user.window.noticeText().contains("Exported 3 chunks") &&
                user.window.noticeText().contains("excluded"));

        browser().open(page);
        QCOMPARE(browser().text("#c0 .said"), "Ana: flag – Which saws?");
        QCOMPARE(browser().text(".gap"), "1 chunk left out");
        browser().press("afnSay a sum\x1B");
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
        QCOMPARE(verdictsOf(user.state.result()),
                 QStringList({"Ana: flag – Which saws?\nZoë: accept", "Zoë: flag – Say a sum", "Zoë: exclude",
                              "Ana: exclude"}));
        user.trigger("Undo");
        QCOMPARE(verdictsOf(user.state.result())[1], "");

        user.state.setOption("size", "50");
        user.open(folder_.write("tools.Zoë.review.json", readFile(returned)));
        QCOMPARE(verdictsOf(user.state.result()).size(), 2);
        QVERIFY(verdictsOf(user.state.result())[0].contains("Zoë: flag (stale) – Say a sum"));
        QVERIFY(verdictsOf(user.state.result())[1].contains("Zoë: exclude (stale)"));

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
        QCOMPARE(verdictsOf(user.state.result())[1], "Ben: flag – 5 €");
    }

    void theWindowExportsASampleOfAllDocuments() {
        folder_.write("yard/a.txt", tools);
        folder_.write("yard/b.txt", tools);
        Driver user(byParagraph());
        ui::OpenProject::of(user.state).replace(projectOf(folder_.path() / "yard", byParagraph()), {});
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

    void thePageShowsTextExactlyAndFiltersIt() {
        REQUIRE_CHROMIUM();
        Recipe recipe = byParagraph();
        recipe.chunk = {Strategy::Window, Unit::Words, 4, {1}, {}};
        const Result result =
            resultOf("\"><img src=x>{{script}}.md",
                     "# <u>&amp;\r\n\r\n</script><b id=mine> {{style}} <!-- 😀 שלום <img src=y> a.b", recipe);
        browser().open(pageOf(result));
        QCOMPARE(browser().countVisible("u, img, #mine"), 0);
        QCOMPARE(browser().text(".where"), q(result.source->name));
        QCOMPARE(browser().countVisible(".chunk"), 4);
        for (std::size_t i = 0; i < result.chunks().size(); ++i)
            QCOMPARE(browser().text("#c" + std::to_string(i) + " .text"), q(result.chunks()[i].span.of(result.text())));
        QCOMPARE(browser().text("#c1 .o"), "id=mine>");
        QCOMPARE(browser().text("#c1 .s"), "😀");

        browser().type("#search", "{{STYLE");
        QCOMPARE(browser().text("#shown"), "1 of 4 shown");
        browser().type("#search", " ");
        browser().click("#c2 button[value=flag]");
        browser().choose("#state", "open");
        QCOMPARE(browser().text("#shown"), "3 of 4 shown");
        browser().choose("#state", "");
        browser().click("[data-filter=mid-sentence]");
        QCOMPARE(browser().countVisible(".chunk"), int(result.analysis->statistics.count(Finding::MidSentence)));
    }

    void aPrintHasEveryChunkAndNoControls() {
        REQUIRE_CHROMIUM();
        string text;
        for (int number = 0; number < 60; ++number)
            text += "Shelf " + std::to_string(number) + " holds saws.\n\n";
        const Result result = resultOf("shelves.txt", text);
        browser().open(pageOf(result));
        browser().press("fnRusty\x1B");
        const QString printed = q(readDocument({"print.pdf", browser().print(), {}}, {.cache = false}).text);
        QCOMPARE(printed.count("holds saws."), 60);
        QVERIFY(printed.contains("Flagged") && printed.contains("Rusty") && printed.contains("SHA-256"));
        QVERIFY(!printed.contains("Download"));
    }

    void picturesShowWhereTheChunkStands() {
        REQUIRE_CHROMIUM();
        writePdf(folder_.path() / "tools.pdf");
        const Result result = Pipeline(loadSource(folder_.path() / "tools.pdf")).run(byParagraph());
        browser().open(pageOf(result, {.format = ExportFormat::Html, .pictures = jpegPages}));
        browser().press("j");
        QVERIFY(browser().countVisible("#p1") == 0 && browser().countVisible("#p2 i") == 1);
        QCOMPARE(browser().value("document.querySelector('#p2 img').naturalHeight").get<int>(), 1280);
        const double top = browser().value("parseFloat(document.querySelector('#p2 i').style.top)");
        QVERIFY2(top > 45 && top < 50, qPrintable(QString::number(top)));
    }

    void theIndexGathersTheVerdictsOfItsPages() {
        REQUIRE_CHROMIUM();
        CorpusExport corpus(folder_.path() / "pages", "Yard", byParagraph(), {ExportFormat::Html});
        corpus.add(resultOf("a.txt", tools), {"a #1?.txt"});
        corpus.addFailed("<bad>.pdf", "It is damaged.");
        corpus.add(resultOf("b.txt", tools), {"sub/门.txt"});
        corpus.finish();
        browser().open(folder_.path() / "pages/index.html");
        QCOMPARE(browser().text("tbody tr:nth-child(2)").trimmed(), "<bad>.pdfIt is damaged.");
        for (const char* link : {"tbody tr:first-child a", "tbody tr:last-child a"}) {
            browser().click(link);
            browser().waitFor("document.querySelector('.live #c0.current') !== null");
            browser().press("x");
            browser().click(".where a");
            browser().waitFor("document.querySelector('.live #documents') !== null");
        }
        QCOMPARE(browser().text("#tally"), "2 of 8 reviewed");
        browser().type("#reviewer", "Ben");
        const auto verdicts = readReturnedReview(browser().download("#download"));
        QCOMPARE(verdicts.size(), 2U);
        QVERIFY(verdicts[0].docId == "a #1?.txt" && verdicts[1].docId == "sub/门.txt");
        QVERIFY(verdicts[1].verdict.author == "Ben" && verdicts[1].verdict.judgement == Judgement::Exclude);
    }
};

QTEST_MAIN(ReviewPageTest)
#include "test.moc"
