#include "core/pipeline/pipeline.h"
#include "core/recipe/recipe_json.h"
#include "tests/core/measure/small_tokenizers.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"
#include "tests/ui/support/driver.h"
#include "ui/session/endpoint.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLabel>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

TextView& showTokens(Driver& user, std::string_view text) {
    // It outlives the window, which would otherwise report the file as deleted.
    static const Scratch folder;
    user.open(folder.write("text.txt", text));
    user.showView("tokens");
    user.settle();
    return *user.textView("tokens");
}

QString hoverAt(const TextView& view, Span character) {
    return view.hoverText(view.boxes(character).at(0).center()).replace(QChar::Nbsp, ' ');
}

QColor colorAt(const TextView& view, std::size_t offset) {
    const QRectF box = view.boxes({offset, offset + 1}).at(0);
    return view.viewport()->grab().toImage().pixelColor(qRound(box.center().x()), qRound(box.top()) + 1);
}

Recipe withEndpoint(const MockServer& server) {
    Recipe recipe = sized(96);
    recipe.read.cache = false;
    recipe.chunk.strategy = Strategy::Topic;
    recipe.retrieval.endpoint = server.url("/v1");
    return recipe;
}

void connectEndpoint(Driver& user) {
    user.click("Connect");
    user.click("Send");
}

bool isConnected(const Driver& user) {
    return user.session.endpoint().embedder() != nullptr;
}

} // namespace

class TokensTest : public QObject {
    Q_OBJECT

private slots:
    void eachTokenHasItsColourIdAndBytes() {
        Driver user;
        TextView& view = showTokens(user, "hello world 🧭");
        QCOMPARE(colorAt(view, 0), theme().chunk(0).selected);
        QCOMPARE(colorAt(view, 4), theme().chunk(0).selected);
        QCOMPARE(colorAt(view, 6), theme().chunk(1).selected);
        QCOMPARE(hoverAt(view, {7, 8}), "Id 1917 · “ world” · bytes 20 77 6F 72 6C 64");
        QCOMPARE(hoverAt(view, {12, 16}).count("Id "), 3);
        QVERIFY(hoverAt(view, {12, 16}).endsWith("“\\xAD” · bytes AD"));

        QTest::keyClick(&view, Qt::Key_Right);
        QVERIFY(user.label("token-at-caret").startsWith("Id 15339"));
        user.choose("tokenizer", "o200k_base");
        QVERIFY(hoverAt(view, {7, 8}).startsWith("Id 2375"));
    }

    void aSelectionIsCountedBesideBothEstimates() {
        Driver user;
        TextView& view = showTokens(user, "Antidisestablishmentarianism is a long word, and this is more.");
        QCOMPARE(user.label("Exact tokens"), "16");
        view.setSelection({0, 43});
        user.settle();
        QCOMPARE(user.label("selection-words"), "5");
        QCOMPARE(user.label("selection-characters"), "43");
        QCOMPARE(user.label("Exact tokens"), "10");
        QCOMPARE(user.label("Words × 1.3"), "6 (−40.0%)");
        QCOMPARE(user.label("Characters ÷ 4"), "10 (exact)");

        user.choose("tokenizer", "estimate-words");
        QCOMPARE(user.label("Exact tokens"), "10");
        QVERIFY(user.label("selection-note").contains("cl100k_base in place of"));
        user.showView("chunks");
        QCOMPARE(user.label("Exact tokens"), "");
    }

    void idsStandInARowWithTheRatioToWords() {
        Driver user;
        TextView& view = showTokens(user, "hello world, hello");
        auto& ids = user.find<QWidget>("tokens-ids");
        QCOMPARE(ids.accessibleDescription(), "15339 1917 11 24748");
        QCOMPARE(user.label("tokens-figures"), "4 tokens, 1.33 per word");
        QCOMPARE(user.label("Tokens per word"), "1.33");
        QCOMPARE(user.label("Characters per token"), "4.50");
        user.click("tokens-copy");
        QCOMPARE(QGuiApplication::clipboard()->text(), "[15339, 1917, 11, 24748]");

        QTest::mouseClick(&ids, Qt::LeftButton, {}, QPoint(20, 8));
        user.settle();
        QVERIFY(view.selection() == (Span{0, 5}));
        QCOMPARE(user.label("tokens-figures"), "1 token selected, 1.00 per word");
    }

    void theRowOfIdsGoesToAPassageThatIsPointedOut() {
        std::string text;
        for (int word = 0; word < 100; ++word)
            text += "saw ";
        Driver user;
        showTokens(user, text + "hello world");
        user.session.reveal({text.size() - 1, text.size() + 5});
        user.settle();
        QVERIFY(user.find<QWidget>("tokens-ids").accessibleDescription().endsWith("24748 1917"));
    }

    void twoTokenizersScrollAndSelectTogether() {
        std::string text;
        for (int line = 0; line < 500; ++line)
            text += "Полка " + std::to_string(line) + " хранит пилы.\n\n";
        Driver user;
        TextView& first = showTokens(user, text);
        user.choose("second-tokenizer", "o200k_base");
        auto& second = user.find<TextView>("second-tokens-text");
        QCOMPARE(user.session.recipe(), Recipe());
        QCOMPARE(user.label("second-tokens-name"), "o200k_base");

        const std::size_t start = text.find("Полка 300 ");
        second.scrollTo(start);
        second.scrollBy(-9);
        QCOMPARE(first.caretBox(start)->top(), second.caretBox(start)->top());
        const Span sentence{start, text.find('\n', start)};
        second.setSelection(sentence);
        user.settle();
        for (const auto& [pane, name] :
             {std::pair("tokens", "cl100k_base"), std::pair("second-tokens", "o200k_base")}) {
            const std::vector<Token> tokens = loadTokenizer(name)->encode(sentence.of(text));
            QVERIFY(
                user.label(pane + QString("-figures")).startsWith(QString("%1 tokens selected").arg(tokens.size())));
            QVERIFY(user.find<QWidget>(pane + QString("-ids"))
                        .accessibleDescription()
                        .contains(QString("%1 %2").arg(tokens[0].id).arg(tokens[1].id)));
        }

        const Scratch folder;
        user.choose("second-tokenizer", "?file");
        user.chooseFile(folder.write("tokenizer.json", "{"));
        QVERIFY(user.window.noticeText().contains("tokenizer.json"));
        QCOMPARE(user.label("second-tokens-name"), "o200k_base");
        user.choose("second-tokenizer", "");
        QVERIFY(!second.isVisible());
    }

    void theTextBeforeCleaningShowsWhatCannotBeSeen() {
        Driver user;
        const std::string raw = "zero\u200Bwidth    and\u00A0more";
        TextView& view = showTokens(user, raw);
        QVERIFY(view.text() != raw);
        user.click("Before cleaning");
        QCOMPARE(view.text(), raw);
        QCOMPARE(user.label("Exact tokens").toULong(), user.session.result().tokenizer->count(raw));
        QVERIFY(view.hoverText(view.caretBox(4)->center()).endsWith("U+200B zero width space"));
        QVERIFY(hoverAt(view, {19, 21}).endsWith("U+00A0 no-break space"));
        const QImage marked = view.viewport()->grab().toImage();
        user.click("White space");
        QVERIFY(view.viewport()->grab().toImage() != marked);
    }

    void whatATokenizerDropsIsSaidSo() {
        const Scratch folder;
        Driver user({.embedder = {.tokenizer = folder.write("tokenizer.json", wordPieceFile().dump())}});
        const TextView& view = showTokens(user, "The lamps");
        QVERIFY(hoverAt(view, {8, 9}).startsWith("Id 5 "));
        QVERIFY(hoverAt(view, {3, 4}).startsWith("The tokenizer drops"));
        QVERIFY(user.label("selection-note").contains("2 special tokens"));
    }

    void tokensFollowTheReaderEvenIntoOneLongWord() {
        std::string text;
        for (int line = 0; line < 2000; ++line)
            text += "Shelf " + std::to_string(line) + "  holds saws.\n\n";
        const std::size_t prose = text.size();
        for (std::size_t i = 0; i < 60'000; ++i)
            text += "acgt"[i * i / 7 % 4];
        Driver user;
        TextView& view = showTokens(user, text);
        const Result result = user.session.result();
        const std::vector<Token> all = result.tokenizer->encode(result.text());
        for (const std::size_t index : {all.size() / 4, all.size() - 5000, std::size_t{3}}) {
            const std::size_t start = all[index].span.start;
            view.scrollTo(start);
            user.settle();
            QCOMPARE(user.session.place(), view.topOffset());
            view.setSelection({start, start});
            emit view.caretMoved(start);
            QVERIFY(user.label("token-at-caret").startsWith(QString("Id %1 ").arg(all[index].id)));
        }
        view.scrollTo(result.text().find("Shelf 1500"));
        user.click("Before cleaning");
        QCOMPARE(view.topOffset(), text.substr(0, prose).find("Shelf 1500"));
    }

    void nothingIsSentBeforeTheUserHasSeenWhereTo() {
        const MockServer server(answerAsModel);
        Driver user(withEndpoint(server));
        user.openSample();
        const auto lexical = user.session.result().shifts;
        user.click("Connect");
        QVERIFY(user.window.noticeText().contains(q(server.url("/v1/embeddings? That is on this computer."))));
        QVERIFY(server.requests().empty());

        user.click("Send");
        QVERIFY(*user.session.result().shifts != *lexical);
        QVERIFY(user.label("To the document").toDouble() > 0);
        QCOMPARE(user.label("To the chunk before"), "–");
        const std::vector<std::string> sent = embeddedTexts(server);
        QCOMPARE(std::set(sent.begin(), sent.end()).size(), sent.size());

        const QString means = user.label("similarity-note");
        user.enter("size", "40");
        QVERIFY(user.label("similarity-note").startsWith("Means") && user.label("similarity-note") != means);
        QCOMPARE(embeddedTexts(server), sent);
        user.click("Disconnect");
        QCOMPARE(*user.session.result().shifts, *lexical);
        QCOMPARE(user.label("similarity-note"), "");
    }

    void theCommandLineSendsOnlyToAnEndpointAmongItsOptions() {
        const Scratch folder;
        const MockServer server(answerAsModel);
        const QString recipe = q((folder.path() / "recipe.json").string());
        saveRecipe(withEndpoint(server), recipe.toStdString());
        const QByteArray text = "Saws are lent for a week. Fees are due on return.";
        for (const char* command : {"chunk", "report"})
            QVERIFY(runCli({command, "-", "--recipe", recipe}, text).err.contains("nothing is sent"));
        QCOMPARE(runCli({"tokens", "-", "--recipe", recipe, "--measure", "chatty"}, text).status, 2);
        QVERIFY(server.requests().empty());

        const QString address = q(server.url());
        QCOMPARE(runCli({"chunk", "-", "--recipe", recipe, "--endpoint", address, "--cache", "off"}, text).status, 0);
        QCOMPARE(embeddedTexts(server).back(), "Fees are due on return.");
        const QString shelf =
            q(folder.write("shelf/a.txt", "Drills are charged. Bits are not.").parent_path().string());
        folder.write("shelf/b.txt", "Ladders are tall. Steps are short.");
        QCOMPARE(runCli({"chunk", shelf, "--recipe", recipe, "--endpoint", address, "--cache", "off"}).status, 0);
        QCOMPARE(embeddedTexts(server).back(), "Steps are short.");
        QCOMPARE(runCli({"tokens", "-", "--endpoint", address, "--measure", "chatty"}, text).out, "11\n");
    }

    void consentDoesNotCarryOver() {
        const Scratch folder;
        const MockServer server(answerAsModel);
        Recipe recipe = withEndpoint(server);
        recipe.clean.rules = recipe.clean.rules.with(Rule::Pii);
        saveRecipe(recipe, folder.path() / "recipe.json");
        Driver user(recipe);
        user.openSample();
        const std::vector<std::function<void()>> moves{
            [&] { user.open(folder.write("other.txt", "A private note to ada@example.org. It stays here.")); },
            [&] { user.session.setOption("clean", "standard"); }, [&] { user.enter("endpoint-model", "larger"); },
            [&] { user.enter("endpoint", q(server.url("/other"))); },
            [&] {
                user.trigger("Load Recipe");
                user.chooseFile(folder.path() / "recipe.json");
            }};
        for (const auto& move : moves) {
            connectEndpoint(user);
            QVERIFY(isConnected(user));
            const auto stale = user.session.endpoint().embedder();
            const std::size_t requests = server.requests().size();
            move();
            user.settle();
            QVERIFY(!isConnected(user));
            QVERIFY_THROWS_EXCEPTION(Cancelled, stale->embed({"new text"}, {}));
            QCOMPARE(server.requests().size(), requests);
        }
        // The question was about the address that it showed.
        user.click("Connect");
        user.session.setOption("endpoint", server.url("/third"));
        QCOMPARE(user.window.noticeText(), "");
    }

    void topicSendsNoDocumentThatTheUserHasNotAgreedTo() {
        const Scratch folder;
        folder.write("docs/a.txt", "Saws are lent for a week. Drills are lent for a day.");
        folder.write("docs/b.txt", "A private note. It stays here.");
        const MockServer server(answerAsModel);
        Driver user(withEndpoint(server));
        user.open(folder.path() / "docs");
        connectEndpoint(user);
        user.choose("strategy", "topic");
        user.open(folder.write("other.txt", "Another private note. It stays here too."));
        QVERIFY(!server.requests().empty());
        for (const auto& request : server.requests())
            QVERIFY(request.body.find("private") == std::string::npos);
    }

    void aWrongEndpointGetsAMessageAndChunkingGoesOn() {
        const MockServer server([](const auto&) { return MockServer::Reply{404, R"({"error": "No such <b>model"})"}; });
        Driver user(withEndpoint(server));
        user.openSample();
        connectEndpoint(user);
        QVERIFY(user.window.noticeText().contains("No such <b>model"));
        QVERIFY(!isConnected(user) && !user.session.failure());
        user.enter("size", "40");
        QCOMPARE(user.session.result().chunks().size(),
                 Pipeline(user.session.source()).run(user.session.recipe()).chunks().size());
        QCOMPARE(server.requests().size(), 1U);

        user.enter("endpoint", "http://me:secret@localhost");
        QVERIFY(user.window.noticeText().contains("CHUNKSCOPE_API_KEY"));
        QCOMPARE(user.session.recipe().retrieval.endpoint, server.url("/v1"));
    }

    void aSelectionIsMeasuredWithTheEndpoint() {
        const MockServer server(answerAsModel);
        Driver user;
        TextView& view = showTokens(user, "Antidisestablishmentarianism is a long word. This stays here.");
        QVERIFY(!user.find<QAbstractButton>("Measure with Endpoint").isEnabled());
        view.setSelection({0, 43});
        user.settle();
        user.click("Measure with Endpoint");
        user.enter("notice-input", q(server.url()));
        QVERIFY2(user.window.noticeText().contains(q(server.url("/v1/chat/completions"))),
                 qPrintable(user.window.noticeText()));
        QVERIFY(server.requests().empty());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        user.enter("notice-input", "chatty");
        QCOMPARE(user.label("measured"), "The endpoint reports 12 prompt tokens: 5 for the text and 7 for its chat "
                                         "template. Chunkscope counts 10 (+100.0%).");
        const Json asked = Json::parse(server.requests().at(0).body);
        QVERIFY(asked["model"] == "chatty" && asked["messages"][0]["content"] == view.text().substr(0, 43));
        view.setSelection({0, 5});
        QCOMPARE(user.label("measured"), "");
    }
};

QTEST_MAIN(TokensTest)
#include "test.moc"
