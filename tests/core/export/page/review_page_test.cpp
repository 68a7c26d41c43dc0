#include "core/corpus/project/returned_review.h"
#include "core/export/corpus_export.h"
#include "core/read/formats.h"
#include "core/read/pdf/jpeg_pages.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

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

/// Two pages with a line each; the second stands in the middle of its page.
string twoPagePdf() {
    const auto page = [](int number, const string& content) {
        return std::to_string(number) + " 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents " +
               std::to_string(number + 1) + " 0 R/Resources<</Font<</F 3 0 R>>>>>>endobj\n" +
               std::to_string(number + 1) + " 0 obj<</Length " + std::to_string(content.size()) + ">>stream\n" +
               content + "\nendstream endobj\n";
    };
    return "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[4 0 R 6 0 R]/Count "
           "2>>endobj\n"
           "3 0 obj<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>endobj\n" +
           page(4, "BT /F 12 Tf 100 600 Td (Saws are lent for a week.) Tj ET") +
           page(6, "BT /F 12 Tf 100 410 Td (Drills need a deposit.) Tj ET") + "trailer<</Root 1 0 R>>\n%%EOF\n";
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

    /// Each chunk's verdict and note, as the page would download them.
    QString verdicts() {
        return q(browser()
                     .value("chunks.map(({entry}) => entry ? `${entry.verdict}:${entry.note}` : '').join('|')")
                     .get<string>());
    }

    Scratch folder_;
    std::optional<Browser> browser_;

private slots:
    void initTestCase() { addPdfFormats(); }

    void cleanup() {
        if (browser_)
            QCOMPARE(browser_->complaints(), QStringList());
    }

    void typingNeverJudgesAChunk_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("verdicts");
        QTest::newRow("a reason after F") << "ftext breaks half way" << "flag:text breaks half way|||";
        QTest::newRow("Enter goes on") << "fbad\ra" << "flag:bad|accept:||";
        QTest::newRow("a reason after X") << "xoutdated fax" << "exclude:outdated fax|||";
        QTest::newRow("a reason that starts with A") << "xan advert" << "exclude:an advert|||";
        QTest::newRow("words alone") << "text breaks half way" << ":text breaks half way|||";
        QTest::newRow("words that start as commands") << "ajar a bit" << ":ajar a bit|||";
        QTest::newRow("the word a") << "a fault" << ":a fault|||";
        QTest::newRow("commands") << "ajxk" << "accept:||exclude:|";
    }

    void typingNeverJudgesAChunk() {
        REQUIRE_CHROMIUM();
        QFETCH(const QString, keys);
        browser().open(pageOf(resultOf(QTest::currentDataTag(), tools)));
        browser().press(keys.toStdString());
        QTEST(verdicts(), "verdicts");
    }

    void thePageOpensWithTheTaskAndRendersStructure() {
        REQUIRE_CHROMIUM();
        string text =
            "# Tools <b>\n\n- Saws\n  - Fine ones\n\n1. Ask\n\n```sh\nlend\n```\n\n| Tool | Days |\n|---|---|\n";
        for (int row = 0; row < 12; ++row)
            text += "| Saw <i> " + std::to_string(row) + " | 7 |\n";
        const Result result = chunked(text, {{"size", "60"}, {"overlap", "0"}, {"parent-size", "120"}});
        browser().open(pageOf(result, {.format = ExportFormat::Html, .message = "By <u>Friday</u>, please."}));
        QCOMPARE(browser().text("#task blockquote"), "By <u>Friday</u>, please.");
        QCOMPARE(browser().countVisible("u, .text b, .text i, .histogram, .facts"), 0);
        const auto shown = [&](const string& selector) {
            return q(browser()
                         .value("[...document.querySelectorAll('" + selector +
                                "')].map(e => (e.closest('.chunk').style.contentVisibility = 'visible', e.innerText))"
                                ".filter(Boolean).slice(0, 3).join('|')")
                         .get<string>());
        };
        QCOMPARE(shown(".h"), "Tools <b>");
        QCOMPARE(shown(".li"), "Saws|Fine ones|Ask");
        QCOMPARE(shown(".code"), "lend");
        QCOMPARE(shown(".text th"), "Tool|Days");
        QCOMPARE(shown(".text tr:not([hidden]) td"), "Saw <i> 0|7|Saw <i> 1");
        QVERIFY(browser().value("document.querySelector('.chunk:last-of-type th[data-label=Days]') !== null") == true);
        QCOMPARE(browser().countVisible(".parent"), int(result.set->parents.size()));
        QCOMPARE(browser().value("document.querySelectorAll('.parent .chunk').length").get<std::size_t>(),
                 result.chunks().size());

        const Result windows =
            chunked(text, {{"strategy", "window"}, {"unit", "chars"}, {"size", "13"}, {"overlap", "4"}});
        browser().open(pageOf(windows));
        QCOMPARE(q(browser().value("chunks.map(chunk => chunk.text.textContent)").get<std::vector<string>>()),
                 textsOf(windows));
    }

    void theButtonsStayInSightOnALongChunk() {
        REQUIRE_CHROMIUM();
        string text;
        for (int line = 0; line < 150; ++line)
            text += "Saws are lent for a week.\n\n";
        browser().open(pageOf(chunked(text, {{"size", "2000"}})));
        for (const int width : {1280, 360}) {
            browser().call("Emulation.setDeviceMetricsOverride",
                           {{"width", width}, {"height", 640}, {"deviceScaleFactor", 1}, {"mobile", false}});
            browser().waitFor("(scrollTo(0, 2000), scrollY === 2000 && document.querySelector('.verdicts') !== null)");
            QVERIFY(browser().value(
                        "[...document.querySelectorAll('.verdicts button, #download, #progress')].every(e => {"
                        "const box = e.getBoundingClientRect();"
                        "return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 1)); })") == true);
        }
    }

    void noCommandLineOptionIsOnThePage() {
        const Services warningReader{.read = [](const Source& source, const ReadOptions&, const Work&) {
            return Document{.text = source.bytes, .warnings = {"A page is a scan. Use --ocr auto to read it."}};
        }};
        string page;
        CorpusExport corpus([&](std::string_view bytes) { page += bytes; }, "Yard", {}, {ExportFormat::Html});
        corpus.add(Pipeline(Source{"a.pdf", tools}, warningReader).run({}), {"a.pdf"});
        corpus.addFailed("b.txt", "It hung. Raise --timeout. Or name its --encoding.");
        corpus.finish();
        QVERIFY(q(page).contains("Use “OCR: Where needed” to") && q(page).contains("It hung. Or name its “Encoding”."));
        QVERIFY(!q(page).contains(" --ocr") && !q(page).contains(" --timeout"));
    }

    void aFolderIsOneFileThatResumesAndLeadsOn() {
        REQUIRE_CHROMIUM();
        const fs::path file = folder_.path() / "yard.html";
        CorpusExport corpus(file, "Yard", byParagraph(), {ExportFormat::Html});
        corpus.add(resultOf("one.txt", "Rakes are lent."), {"one</template>.txt"});
        corpus.addFailed("bad.pdf", "It is damaged.");
        corpus.add(resultOf("two.txt", tools), {"two.txt"});
        corpus.finish();
        browser().open(file);
        browser().click("#resume");
        browser().waitFor("current !== null");
        browser().press("a");
        QCOMPARE(browser().text("#onward.primary"), "Next document: two.txt →");
        browser().click("#onward");
        browser().waitFor("chunks.length === 4");
        browser().press("ax");

        browser().open(file);
        QCOMPARE(browser().text("#name"), "two.txt");
        QCOMPARE(browser().countVisible("#c2.current"), 1);
        QVERIFY(browser().text("#message").contains("not downloaded"));
        browser().call("Emulation.setDeviceMetricsOverride",
                       {{"width", 360}, {"height", 640}, {"deviceScaleFactor", 1}, {"mobile", true}});
        browser().waitFor("innerWidth === 360 && byId('download').getBoundingClientRect().right <= 360");
        QVERIFY(browser().value("byId('reviewer').offsetWidth > 60") == true);
        browser().call("Emulation.clearDeviceMetricsOverride");
        browser().click("#back a");
        browser().waitFor("current === null");
        QCOMPARE(browser().text("#tally"), "3 of 5 reviewed");
        browser().type("#reviewer", "Ana");
        const auto returned = readReturnedReview(browser().download("#download.primary"));
        QCOMPARE(returned.size(), 3U);
        QVERIFY(returned[0].docId == "one</template>.txt" && returned[2].verdict.judgement == Judgement::Exclude);
        QCOMPARE(browser().countVisible("#download.primary"), 0);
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
        QCOMPARE(browser().text("#name"), q(result.source->name));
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
        browser().click(".technical summary");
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
        browser().press("fRusty\x1B");
        const QString printed = q(readDocument({"print.pdf", browser().print(), {}}, {.cache = false}).text);
        QCOMPARE(printed.count("holds saws."), 60);
        QVERIFY(printed.contains("Flagged") && printed.contains("Rusty"));
        QVERIFY(!printed.contains("Download"));
    }

    void picturesShowWhereTheChunkStands() {
        REQUIRE_CHROMIUM();
        const Result result = resultOf("tools.pdf", twoPagePdf());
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

QTEST_GUILESS_MAIN(ReviewPageTest)
#include "test.moc"
