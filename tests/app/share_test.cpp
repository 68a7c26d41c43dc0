#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/corpus/project/project.h"
#include "core/lessons/lesson.h"
#include "core/review/manual_cuts.h"
#include "core/review/reviewed.h"
#include "tests/support/browser.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

#include <QRegularExpression>

using namespace chunkscope;
using namespace chunkscope::test;
using nlohmann::json;
using std::string;
namespace fs = std::filesystem;

namespace {

const string handbook = sourceFile("resources/samples/handbook.md").string();

/// The chunks that the page shows, with the names that records have for the same facts.
const string chunksOnPage = R"(chunks.map((chunk) => ({
    text: shown.text.slice(chunk.start, chunk.end), context: chunk.context, size: chunk.size, shared: chunk.shared,
    token_count: chunk.tokens, findings: chunk.findings.map(({ name }) => name) })))";

json chunksOfCommandLine(const QStringList& arguments) {
    const Finished finished =
        runCli(QStringList{"chunk", "--fields", "text,context,size,shared,token_count,findings"} + arguments);
    json records = json::array();
    for (const QString& line : finished.out.split('\n', Qt::SkipEmptyParts))
        records.push_back(json::parse(line.toStdString()));
    return records;
}

/// All that a page holds, with its compressed part unpacked.
QString everythingIn(const fs::path& page) {
    const QString file = q(readFile(page));
    const QString grids = QRegularExpression(R"(id="grids">([^<]*))").match(file).captured(1);
    // Qt expects a guess at the unpacked size before a zlib stream.
    const QByteArray unpacked = qUncompress(QByteArray("\0\1\0\0", 4) + QByteArray::fromBase64(grids.toLatin1()));
    if (unpacked.isEmpty())
        throw std::runtime_error("The page's grids cannot be unpacked.");
    return QString(file).remove(grids) + QString::fromUtf8(unpacked);
}

} // namespace

class ShareTest : public QObject {
    Q_OBJECT

    Browser& browser() { return browser_ ? *browser_ : browser_.emplace(folder_.path()); }

    fs::path share(const string& input, const QStringList& options = {}) {
        const fs::path page = folder_.path() / "page.html";
        const Finished finished = runCli(QStringList{"share", q(input), "-o", q(page.string())} + options);
        if (finished.status != 0)
            throw std::runtime_error(finished.err.toStdString());
        return page;
    }

    void open(const fs::path& page) {
        browser().open(page);
        browser().waitFor("document.querySelector('#text span') !== null");
    }

    /// Moves a slider to the stop whose label starts so.
    void slideTo(const string& slider, const QString& label) {
        for (int stop = 0; stop <= browser().value("Number(byId('" + slider + "').max)").get<int>(); ++stop) {
            browser().choose("#" + slider, std::to_string(stop));
            if (browser().text("#" + slider + "-value").startsWith(label))
                return;
        }
        throw std::runtime_error("The slider has no stop " + label.toStdString());
    }

    /// The controls' values as they are written on the page, as options.
    QStringList optionsOnPage() {
        const auto numberIn = [&](const string& selector) {
            return browser().text(selector).section(' ', 0, 0).remove(',').replace("none", "0");
        };
        return {"--strategy", q(browser().value("byId('strategy').value").get<string>()),
                "--size",     numberIn("#size-value"),
                "--overlap",  numberIn("#overlap-value")};
    }

    Scratch folder_;
    std::optional<Browser> browser_;

private slots:
    void cleanup() {
        if (browser_)
            QCOMPARE(browser_->complaints(), QStringList());
    }

    void theControlsGiveTheCommandLinesChunks_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QStringList>("options");
        const string scripts = "# 😀 Tools\r\n\r\n" + readFile(sourceFile("resources/samples/kinds-of-text.md"));
        QTest::newRow("tokens") << q(handbook) << QStringList{"--size", "100", "--overlap", "7"};
        QTest::newRow("characters, in many scripts")
            << q(folder_.write("scripts.md", scripts).string())
            << QStringList{"--unit", "chars", "--size", "90", "--overlap", "15%", "--clean", "none"};
        QTest::newRow("words in parents")
            << q(handbook)
            << QStringList{"--unit", "words", "--size", "40", "--parent-size", "150", "--input-limit", "50"};
    }

    void theControlsGiveTheCommandLinesChunks() {
        REQUIRE_CHROMIUM();
        QFETCH(const QString, file);
        QFETCH(const QStringList, options);
        open(share(file.toStdString(), options));
        QCOMPARE(browser().text("#text"), runCli(QStringList{"clean", file} + options).out);
        QCOMPARE(browser().value(chunksOnPage).dump(), chunksOfCommandLine(QStringList(file) + options).dump());
        int stop = 0;
        for (const Choice& strategy : findOption("strategy").choices) {
            browser().choose("#strategy", string(strategy.name));
            for (int move = 0; move < 2; ++move, ++stop) {
                browser().choose("#size", std::to_string(stop % 7));
                browser().choose("#overlap", std::to_string(stop % 5));
                QCOMPARE(optionsOnPage()[1], q(strategy.name));
                const json records = chunksOfCommandLine(QStringList(file) + options + optionsOnPage());
                QCOMPARE(browser().value(chunksOnPage).dump(), records.dump());
                QCOMPARE(browser().text("#figures dd"), QString::number(records.size()));
            }
        }
    }

    void theSelectedChunkIsMarkedAndExplained() {
        REQUIRE_CHROMIUM();
        const QStringList options{"--strategy", "window", "--size", "64", "--overlap", "16"};
        open(share(handbook, options));
        browser().click("#text [data-label='#2']");
        QCOMPARE(browser().text("#card-title"), "Chunk #2");
        const json records = chunksOfCommandLine(QStringList(q(handbook)) + options);
        const string marked = "[...document.querySelectorAll('#text .selected')].map(e => e.textContent).join('')";
        QCOMPARE(browser().value(marked).dump(), records[2]["text"].dump());
        QVERIFY(browser().countVisible("#text .selected.shared") >= 2);
        browser().click("#later");
        QCOMPARE(browser().value(marked).dump(), records[3]["text"].dump());
        browser().choose("#strategy", "structure");
        browser().click("#text [data-label='#0']");
        QVERIFY(browser().text("#card").contains("Its section ends here."));
    }

    void theBudgetBarFollowsTheSize() {
        REQUIRE_CHROMIUM();
        const Settings small{{"window", "1024"}, {"output-tokens", "300"}, {"strategy", "window"}, {"overlap", "0"}};
        open(share(handbook, {"--window", "1024", "--output-tokens", "300", "--strategy", "window", "--overlap", "0"}));
        for (const auto& [size, fits] : {std::pair{"64", true}, {"128", false}}) {
            slideTo("size", size);
            Settings settings = small;
            settings.emplace_back("size", size);
            const Budget budget = chunked(readFile(handbook), settings).budget;
            QCOMPARE(browser().text("#budget-summary"), q(summarize(budget)));
            QCOMPARE(browser().countVisible("#budget-bar .over"), fits ? 0 : 1);
            const double widths = browser().value("(part => part('retrieved') / part('system'))(name => "
                                                  "document.querySelector('#budget-bar .' + name).offsetWidth)");
            QVERIFY(std::abs(widths - double(std::min(budget.topKTokens, budget.available)) / 200) < 0.1);
        }
    }

    void theTokensAreTheCommandLines() {
        REQUIRE_CHROMIUM();
        const string file = folder_.write("kinds.md", "Saw 🦩 x₁ 工具图书馆 औज़ार.").string();
        open(share(file));
        browser().click("#views [value=tokens]");
        const string ids =
            "[...document.querySelectorAll('#text .token')].flatMap(e => e.title.split(' ').map(Number))";
        QCOMPARE(q(browser().value(ids).dump()), runCli({"tokens", q(file), "--ids"}).out.trimmed());
        QVERIFY(browser().text("#text .token.split").endsWith("🦩"));

        open(share(file, {"--tokenizer", "estimate-words"}));
        browser().click("#views [value=tokens]");
        QVERIFY(browser().text("#legend").contains("no tokens to show"));
    }

    void textStaysText() {
        REQUIRE_CHROMIUM();
        const string text =
            "# A </title><u>title</u> {{script}}\n\n</script><!--<script><u>bold</u> &amp; more. And more.";
        open(share(folder_.write("marks.md", text).string(), {"--size", "32"}));
        QCOMPARE(browser().text("#text"), q(text));
        browser().click("#later");
        QCOMPARE(browser().countVisible("u"), 0);
    }

    void onAPhoneAllControlsAreInSight() {
        REQUIRE_CHROMIUM();
        open(share(handbook, {"--size", "64"}));
        browser().call("Emulation.setDeviceMetricsOverride",
                       {{"width", 360}, {"height", 640}, {"deviceScaleFactor", 1}, {"mobile", true}});
        browser().waitFor("innerWidth === 360 && document.documentElement.scrollWidth === 360");
        QVERIFY(browser().value("['strategy', 'size', 'overlap', 'budget-bar', 'views'].every(id => {"
                                "const box = byId(id).getBoundingClientRect();"
                                "return box.width > 100 && box.right <= 360 && box.bottom <= 640; })") == true);
        QVERIFY(browser().value("byId('paper').clientHeight > 400") == true);
        QCOMPARE(browser().countVisible("#card, #totals"), 0);
        browser().click("#text [data-label='#1']");
        QCOMPARE(browser().countVisible("#card"), 1);
        browser().click("#views [value=totals]");
        QCOMPARE(browser().countVisible("#totals, #budget-again"), 2);
    }

    void nothingMaskedIsInThePage() {
        const string text = "# Case of Quirinus Zablocki\n\nWrite to qz77@mailhost.org or call +1 202 456 1414.\n\n"
                            "## Card 4111 1111 1111 1111\n\nQuirinus paid. He paid twice. He then left for a week.";
        const string file = folder_.write("zablocki_notes.md", text).string();
        const QStringList secrets{"Quirinus", "Zablocki", "qz77", "mailhost", "456 1414", "4111 1111"};
        for (const QString& secret : secrets)
            QVERIFY(everythingIn(share(file)).contains(secret));
        const QStringList masking{"--clean", "standard,pii", "--mask-names", R"(["Quirinus Zablocki"])"};
        const QString all = everythingIn(share(file, masking));
        for (const QString& secret : secrets)
            QVERIFY2(!all.contains(secret, Qt::CaseInsensitive), qPrintable(secret));
        QVERIFY(all.contains("\"id\":" + runCli(QStringList{"tokens", q(file), "--ids"} + masking).out.trimmed()));
        QVERIFY(!everythingIn(share(folder_.write("qzablocki.txt", "Quirinus paid.").string(), masking))
                     .contains("zablocki"));
    }

    void excludedTextIsBlankedAndManualCutsHold() {
        REQUIRE_CHROMIUM();
        const string text = "Saws are lent for a week.\n\nThe safe's code is 😀 tulip.\n\nLadders stay indoors.";
        const Recipe recipe{.chunk = {Strategy::Paragraph, Unit::Chars, 30, {}, {}}};
        Project project = projectOf(folder_.write("yard/tools.txt", text), recipe);
        const Result result = runDocument(project, project.documents[0]);
        Review& review = project.documents[0].review;
        judge(review, result, 1, "Ana", Judgement::Exclude, "Keep this quiet.");
        review.cuts.push_back(splitAt(result, text.find("indoors")).value());
        const fs::path file = folder_.path() / "yard/tools.chunkscope";
        saveProject(project, file);

        const fs::path page = share(file.string());
        QVERIFY(!everythingIn(page).contains(QRegularExpression("tulip|safe's|quiet")));
        open(page);
        json chunks = browser().value(chunksOnPage);
        QCOMPARE(q(chunks[1]["text"].get<string>()), "░░░ ░░░░░░ ░░░░ ░░ ░ ░░░░░░");
        chunks.erase(1);
        QCOMPARE(chunks.dump(), chunksOfCommandLine({q(file.string())}).dump());
        browser().click("#views [value=tokens]");
        QVERIFY(browser().value("shown.items.some(t => shown.text.slice(t.start, t.end).includes('░'))") == false);
    }

    void anExcludedHeadingIsNoContextOfAnotherStrategy() {
        string text = "# The tulip vault\n\n";
        for (int line = 0; line < 12; ++line)
            text += "Saws are lent for a week.\n\n";
        const Recipe recipe{.chunk = {Strategy::Paragraph, Unit::Chars, 30, {}, {}}};
        Project project = projectOf(folder_.write("vault/tools.txt", text), recipe);
        project.documents[0].options.format = "markdown";
        const fs::path file = folder_.path() / "vault/tools.chunkscope";
        saveProject(project, file);
        QVERIFY(everythingIn(share(file.string())).contains(R"("The tulip vault\n\n")"));
        judge(project.documents[0].review, runDocument(project, project.documents[0]), 0, "Ana", Judgement::Exclude,
              "");
        saveProject(project, file);
        QVERIFY(!everythingIn(share(file.string())).contains("tulip"));
    }

    void aLessonsFiguresFollowTheControls() {
        REQUIRE_CHROMIUM();
        const json steps{
            {{"title", "<u>One</u>"},
             {"text", "Has <{chunks:chunk}>; {index} starts at {char-start}."},
             {"document", "handbook.md"},
             {"recipe", {{"strategy", "window"}, {"unit", "words"}, {"size", 40}, {"overlap", 15}}},
             {"questions", "handbook.questions.jsonl"},
             {"query", "deposit blade"},
             {"show", "A deposit of 40"}},
            {{"title", "Two"}, {"text", "{tokens}"}, {"document", "newsletter.txt"}, {"view", "tokens"}},
            {{"title", "Three"}, {"text", "Edits."}, {"view", "cleaning"}, {"recipe", {{"clean", "web"}}}}};
        open(share(
            folder_.write("lesson.json", json{{"format", 2}, {"title", "Cuts"}, {"steps", steps}}.dump()).string()));
        QCOMPARE(browser().text("#step-title"), "<u>One</u>");
        QVERIFY(browser().countVisible("#text .evidence") > 0);
        for (const char* size : {"40", "96"}) {
            slideTo("size", size);
            const Result result = chunked(readFile(handbook), {{"strategy", "window"},
                                                               {"unit", "words"},
                                                               {"size", size},
                                                               {"overlap", optionsOnPage()[5].toStdString()}});
            browser().click("#text [data-label='#2']");
            const std::size_t start = countCodePoints(result.text().substr(0, result.chunks()[2].span.start));
            QCOMPARE(browser().text("#step-text"),
                     q("Has <" + counted(result.chunks().size(), "chunk") + ">; 2 starts at " + grouped(start) + "."));
            browser().click("#hits button");
            QVERIFY(browser().value("shown.text.slice(shown.selected.start, shown.selected.end).includes('blade')") ==
                    true);
        }

        browser().click("#next");
        const QString newsletter = q(sourceFile("resources/samples/newsletter.txt").string());
        browser().choose("#scene", "1");
        QCOMPARE(browser().text("#step-text"),
                 runCli({"tokens", newsletter, "--tokenizer", "o200k_base"}).out.trimmed());

        browser().call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", "PageDown"}});
        browser().waitFor("document.querySelector('#text del') !== null");
        QCOMPARE(browser().text("#step-number"), "3 of 3");
        browser().value("document.querySelectorAll('#text del').forEach(e => e.remove())");
        QCOMPARE(browser().text("#text"), runCli({"clean", newsletter, "--clean", "web"}).out);
    }

    void comparedRecipesAreShownOneAtATime() {
        REQUIRE_CHROMIUM();
        const json other{{"strategy", "window"}, {"unit", "words"}, {"size", 40}, {"clean", "standard,flatten"}};
        const json step{{"title", "Sides"},
                        {"text", "Look."},
                        {"document", "handbook.md"},
                        {"view", "compare"},
                        {"compare", json::array({other})}};
        const json lesson{{"format", 2}, {"title", "Compare"}, {"steps", json::array({step})}};
        open(share(folder_.write("compare.json", lesson.dump()).string()));
        QCOMPARE(browser().value(chunksOnPage).dump(), chunksOfCommandLine({q(handbook)}).dump());
        QVERIFY(browser().countVisible("#text .heading") > 0);
        browser().choose("#scene", "1");
        QCOMPARE(browser().value(chunksOnPage).dump(),
                 chunksOfCommandLine({q(handbook), "--strategy", "window", "--unit", "words", "--size", "40", "--clean",
                                      "standard,flatten"})
                     .dump());
        QCOMPARE(browser().countVisible("#text .heading"), 0);
    }

    void everyStepOfEveryBundledLessonShows() {
        REQUIRE_CHROMIUM();
        for (const string& name : bundledLessons()) {
            open(share(name));
            for (const LessonStep& step : bundledLesson(name).steps) {
                QCOMPARE(browser().text("#step-title"), q(step.title));
                QVERIFY2(!browser().text("#step-text").contains(QRegularExpression("[{…]")), step.title.c_str());
                browser().value("byId('next').click()");
            }
        }
    }

    void whatOneStepMasksIsInNoStep() {
        // Without cleaning, the broken letter and the invisible character hide these values from the masking.
        folder_.write("qzablocki.txt", "Ask RenÃ©e Zablocki today.\n\nMail qz77\u200B@mailhost.org, <a "
                                       "href=\"mailto:qz77@mailhost.org\">here</a>.");
        const json steps{
            {{"title", "Renée Zablocki's file"},
             {"text", "In {source}, see qz77@mailhost.org."},
             {"document", "qzablocki.txt"},
             {"query", "Zablocki"},
             {"view", "tokens"},
             {"recipe", {{"clean", "none"}}}},
            {{"title", "Repaired"}, {"text", "Look."}, {"view", "cleaning"}, {"recipe", {{"clean", "web"}}}},
            {{"title", "Masked"},
             {"text", "Look."},
             {"view", "cleaning"},
             {"recipe", {{"clean", "web,pii"}, {"mask-names", {"Renée Zablocki"}}}}}};
        const json lesson{{"format", 2}, {"title", "On Zablocki"}, {"steps", steps}};
        const QString all = everythingIn(share(folder_.write("masked.json", lesson.dump()).string()));
        QVERIFY(all.contains("[EMAIL]") && all.contains("today"));
        for (const char* secret : {"RenÃ", "Renée", "zablocki", "qz77", "mailhost"})
            QVERIFY2(!all.contains(secret, Qt::CaseInsensitive), secret);
    }

    void thirtyRealPagesStayUnderTwoMegabytes() {
        REQUIRE_CORPUS();
        // Thirty pages of 800 words, as in a journal's two columns.
        const QStringList words = q(readFile(corpusFile("retrieval/pubmed.md"))).split(' ');
        const fs::path page = share(folder_.write("long.md", words.mid(0, 24'000).join(' ').toStdString()).string());
        QVERIFY(fs::file_size(page) < 2'000'000);
    }

    void whatCannotBeSharedLeavesNoFile_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        string tooLong;
        while (tooLong.size() <= 4U << 20U)
            tooLong += "Saws are lent for a week.\n";
        folder_.write("two/a.txt", "Saws");
        folder_.write("two/b.txt", "Drills");
        QTest::newRow("empty") << q(folder_.write("blank.txt", " \n").string()) << 3 << "empty";
        QTest::newRow("missing") << q((folder_.path() / "none.txt").string()) << 1 << "none.txt";
        QTest::newRow("several documents") << q((folder_.path() / "two").string()) << 2 << "--doc-id";
        QTest::newRow("too long") << q(folder_.write("book.txt", tooLong + "End.").string()) << 1 << "limit of 4 MiB";
    }

    void whatCannotBeSharedLeavesNoFile() {
        QFETCH(const QString, input);
        QFETCH(const QString, message);
        const fs::path page = folder_.path() / "refused.html";
        const Finished finished = runCli({"share", input, "-o", q(page.string())});
        QTEST(finished.status, "status");
        QVERIFY2(finished.err.contains(message), qPrintable(finished.err));
        QVERIFY(!fs::exists(page));
    }

    void theDocumentIsNeverWrittenOver() {
        const fs::path file = folder_.write("own.html", "<p>Saws are lent.</p>");
        QCOMPARE(runCli({"share", q(file.string()), "-o", q(file.string())}).status, 2);
        QCOMPARE(readFile(file), "<p>Saws are lent.</p>");
    }
};

QTEST_GUILESS_MAIN(ShareTest)
#include "test.moc"
