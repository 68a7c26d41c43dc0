#include "core/analyze/similarity.h"
#include "core/base/utf8.h"
#include "core/chunk/shifts.h"
#include "core/models/endpoint/client.h"
#include "core/models/endpoint/prompt_count.h"
#include "core/models/endpoint/refusals.h"
#include "core/models/models.h"
#include "core/models/vector_cache.h"
#include "core/models/vectors.h"
#include "core/pipeline/pipeline.h"
#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <thread>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

using Reply = MockServer::Reply;
using Request = MockServer::Request;

constexpr RetryPolicy brisk{.firstPause = 1ms, .attempts = 3, .rateLimitAttempts = 5};

std::shared_ptr<const Embedder> clientOf(const MockServer& server, const std::string& model = "small") {
    return embeddingClient(Server(server.url(), brisk), model);
}

std::vector<std::string> numberedTexts(std::size_t count) {
    std::vector<std::string> texts(count);
    for (std::size_t i = 0; i < count; ++i)
        texts[i] = "shelf " + std::to_string(i);
    return texts;
}

std::vector<fs::path> cachedFiles() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(cacheFolder()))
        if (entry.is_regular_file())
            files.push_back(entry.path());
    return files;
}

/// One paragraph on three subjects of unequal lengths, and the offsets at which the later two start.
std::pair<std::string, std::vector<std::size_t>> threeSubjects() {
    const std::vector<std::vector<std::string>> subjects{{"Yeast", "flour", "dough", "oven", "crust", "loaf"},
                                                         {"Comet", "orbit", "moon", "planet", "star", "lens"},
                                                         {"Violin", "bow", "string", "tune", "chord", "song"}};
    std::mt19937 random(1);
    std::string text;
    std::vector<std::size_t> starts;
    for (std::size_t s = 0; s < subjects.size(); ++s) {
        starts.push_back(text.size());
        for (std::size_t sentence = 0; sentence < 9 + s * 7 % 9; ++sentence) {
            text += subjects[s][0];
            for (int word = 0; word < 6; ++word)
                text += ' ' + subjects[s][1 + random() % 5];
            text += ". ";
        }
    }
    return {text, {starts[1], starts[2]}};
}

Pipeline pipelineOf(std::string_view text) {
    const Scratch folder;
    return Pipeline(loadSource(folder.write("text.txt", text), 1));
}

Recipe topicRecipe() {
    return {.chunk = {.strategy = Strategy::Topic, .unit = Unit::Words, .size = 130, .overlap = {}}};
}

} // namespace

class EmbedTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> home_;

private slots:
    void init() {
        qputenv("XDG_CACHE_HOME", home_.emplace().path().c_str());
        qunsetenv("CHUNKSCOPE_API_KEY");
        qunsetenv("OPENAI_API_KEY");
    }

    void addressesAreTakenAsPeopleWriteThem() {
        for (const char* address : {"http://localhost:8080", " HTTP://LocalHost:8080/v1/ ",
                                    "http://localhost:8080/v1/embeddings", "http://localhost:8080/v1?key=secret"})
            QCOMPARE(Server(address).urlOf("embeddings"), "http://localhost:8080/v1/embeddings");
        for (const char* address : {"", "localhost:8080", "ftp://localhost", "http://", "http://me:secret@localhost"})
            QCOMPARE(errorOf([&] { Server{address}; }).value().code(), ErrorCode::Option);
        QVERIFY(Server("http://[::1]:80").isLocal() && Server("http://127.0.0.1").isLocal());
        QVERIFY(!Server("http://127.0.0.1.example").isLocal() && !Server("http://localhost.example").isLocal());
    }

    void textsGoInBatchesAndOnlyOnce() {
        const MockServer server(answerAsModel);
        const auto client = clientOf(server);
        QVERIFY(client->embed({}, {}).empty() && server.requests().empty());
        std::vector<std::string> texts = numberedTexts(70);
        texts.push_back(texts[3]);
        const std::vector<Embedding> vectors = client->embed(texts, {});
        // One short request tells which model answers.
        QCOMPARE(server.requests().size(), 1U + 3);
        QCOMPARE(embeddedTexts(server).size(), 1U + 70);
        QCOMPARE(server.requests()[0].path, "/v1/embeddings");
        QCOMPARE(vectors[70], vectors[3]);
        QCOMPARE(vectors[40], clientOf(server, "other")->embed({texts[40]}, {})[0]);
        QCOMPARE(std::inner_product(vectors[5].begin(), vectors[5].end(), vectors[5].begin(), 0.0F), 1.0F);
    }

    void theCacheOutlivesTheClientAndMendsItself() {
        const MockServer server(answerAsModel);
        const auto texts = numberedTexts(5);
        const auto vectors = clientOf(server)->embed(texts, {});
        QCOMPARE(clientOf(server)->embed(texts, {}), vectors);
        QCOMPARE(server.requests().size(), 2U);
        for (const fs::path& file : cachedFiles()) {
            QVERIFY(readFile(file).find("shelf") == std::string::npos);
            fs::resize_file(file, 100);
        }
        QCOMPARE(clientOf(server)->embed(texts, {}), vectors);
        QCOMPARE(server.requests().size(), 4U);
    }

    void theCacheKeepsToItsBoundAndCanBeOff() {
        VectorCache("a", true).store("1", Embedding(100, 1));
        VectorCache("b", false).store("2", Embedding(100, 1));
        QCOMPARE(cachedFiles().size(), 1U);
        VectorCache("c", true, 10).store("3", Embedding(100, 1));
        QVERIFY(!VectorCache("a", true).find("1") && VectorCache("c", true).find("3"));
        clearVectorCache();
        QVERIFY(cachedFiles().empty());
    }

    void anotherModelUnderTheSameNameIsNeverMixedIn() {
        std::atomic<bool> swapped = false;
        const MockServer server([&](const Request& request) {
            return swapped ? Reply{.body = R"({"data": [{"embedding": [3, 4]}]})"} : answerAsModel(request);
        });
        clientOf(server)->embed({"old"}, {});
        swapped = true;
        const auto client = clientOf(server);
        QVERIFY(q(errorOf([&] { client->embed({"old", "new"}, {}); }).value().cause()).contains("another model"));
        QCOMPARE(client->embed({"old"}, {})[0], Embedding({0.6F, 0.8F}));
    }

    void passingFaultsAreRetried() {
        for (const Reply& fault : {Reply{429}, Reply{503}, Reply{200, "{}{}", {}, MockServer::Fault::CutShort}}) {
            std::atomic<int> calls = 0;
            const MockServer server(
                [&](const Request& request) { return ++calls % 3 ? fault : answerAsModel(request); });
            QCOMPARE(embeddingClient(Server(server.url(), brisk), "", false)->embed({"saw"}, {}).size(), 1U);
            QCOMPARE(calls, 6);
        }
    }

    void lastingFaultsAreExplained_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("requests");
        QTest::newRow("no key") << 401 << "" << "CHUNKSCOPE_API_KEY" << 1;
        QTest::newRow("no model") << 404 << R"({"error": {"message": "pull it first"}})" << "pull it first" << 1;
        QTest::newRow("too long") << 500 << R"({"error": "input is too large"})" << "--input-limit" << 1;
        QTest::newRow("broken") << 500 << "<html>" << "HTTP 500." << 3;
        QTest::newRow("rate limit") << 429 << R"([{"error": {"message": "slow down"}}])" << "\"slow down\"" << 5;
        QTest::newRow("no credit") << 429 << R"({"error": {"code": "insufficient_quota"}})" << "quota" << 1;
        QTest::newRow("moved") << 307 << "" << "final one" << 1;
        QTest::newRow("a page") << 200 << "<html>" << "holds no embeddings" << 1;
        QTest::newRow("too few") << 200 << R"({"data": []})" << "0 vectors for 1 text" << 1;
        QTest::newRow("base64") << 200 << R"({"data": [{"embedding": "AAAA"}]})" << "holds no embeddings" << 1;
        QTest::newRow("zero") << 200 << R"({"data": [{"embedding": [0, 0]}]})" << "without a direction" << 1;
        QTest::newRow("index") << 200 << R"({"data": [{"index": 4, "embedding": [1]}]})" << "wrongly" << 1;
    }

    void lastingFaultsAreExplained() {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, message);
        const MockServer server([&](const Request&) { return Reply{status, body.toStdString()}; });
        const Error error = errorOf([&] { clientOf(server)->embed({"saw"}, {}); }).value();
        QCOMPARE(error.code(), ErrorCode::Network);
        QVERIFY2(q(error.what()).contains(message) && q(error.what()).contains(q(server.url())), error.what());
        QTEST(static_cast<int>(server.requests().size()), "requests");
    }

    void aSilentServerIsNotAskedTwice() {
        const MockServer server([](const Request&) { return Reply{.fault = MockServer::Fault::Silence}; });
        const auto client = embeddingClient(Server(server.url(), {.timeout = 200ms, .firstPause = 1ms}), "");
        QCOMPARE(errorOf([&] { client->embed({"saw"}, {}); }).value().code(), ErrorCode::Network);
        QTRY_COMPARE(server.requests().size(), 1U);
    }

    void cancellingEndsAnyWaitAndKeepsWhatHasCome() {
        for (const Reply& stall :
             {Reply{.fault = MockServer::Fault::Silence}, Reply{429, "", {{"Retry-After", "60"}}}}) {
            clearVectorCache();
            std::stop_source stop;
            std::atomic<int> calls = 0;
            const MockServer server([&](const Request& request) {
                return ++calls == 3 && stop.request_stop() ? stall : answerAsModel(request);
            });
            const auto client = clientOf(server);
            QVERIFY_THROWS_EXCEPTION(Cancelled, client->embed(numberedTexts(40), {stop.get_token()}));
            client->embed(numberedTexts(40), {});
            QCOMPARE(embeddedTexts(server).size(), 1U + 32 + 8 + 8);
        }
    }

    void theKeyComesFromTheEnvironmentAndIsNeverShown() {
        const MockServer server([](const Request&) { return Reply{401, R"({"error": "sk-ours is wrong"})"}; });
        const auto message = [&] { return q(errorOf([&] { clientOf(server)->embed({"saw"}, {}); }).value().what()); };
        qputenv("OPENAI_API_KEY", "sk-theirs");
        message();
        QVERIFY(!server.requests()[0].headers.contains("authorization"));
        qputenv("CHUNKSCOPE_API_KEY", "sk-ours\n");
        QVERIFY(message().contains("*** is wrong"));
        QCOMPARE(server.requests()[1].headers.at("authorization"), "Bearer sk-ours");
    }

    void everyKindOfHintToWaitIsRead() {
        QCOMPARE(askedPause({429, {{"retry-after", "7"}}}), 7s);
        QCOMPARE(askedPause({429, {{"retry-after", "1.5"}}}), 1500ms);
        QCOMPARE(askedPause({429, {{"retry-after", "1"}, {"retry-after-ms", "250"}}}), 250ms);
        QCOMPARE(
            askedPause(
                {429, {{"date", "Wed, 21 Oct 2015 07:28:00 GMT"}, {"retry-after", "Wed, 21 Oct 2015 07:28:20 GMT"}}}),
            20s);
        QCOMPARE(askedPause({429, {{"retry-after", "Wed, 21 Oct 2015 07:28:20 GMT"}}}), 0s);
        QCOMPARE(askedPause({429, {}, R"([{"error": {"details": [{"links": []}, {"retryDelay": "37.5s"}]}}])"}),
                 37500ms);
        for (const char* nonsense : {"", "soon", "-3", "nan"})
            QCOMPARE(askedPause({429, {{"retry-after", nonsense}}}), 0s);
        QVERIFY(askedPause({429, {{"retry-after", "1e300"}}}) > 1h);

        const RetryPolicy usual;
        const auto allPauses = usual.firstPause * ((1 << (usual.rateLimitAttempts - 1)) - 1);
        QVERIFY(allPauses >= 60s && allPauses < 90s);
    }

    void aBatchThatIsTooLargeIsHalved() {
        for (const Reply& refusal : {Reply{400, R"({"message": "Too many tokens overall"})"}, Reply{413},
                                     Reply{429, R"({"error": {"message": "Request too large for this model"}})"}}) {
            const MockServer server([&](const Request& request) {
                const auto body = nlohmann::json::parse(request.body);
                return body["input"].size() > 10 || body.contains("encoding_format") ? refusal : answerAsModel(request);
            });
            const auto client = embeddingClient(Server(server.url(), brisk), "", false);
            const std::vector<Embedding> vectors = client->embed(numberedTexts(32), {});
            // The probe, 32 and 16 refused, and four batches of 8. Later batches start at that size.
            QCOMPARE(server.requests().size(), 1U + 2 + 4);
            QCOMPARE(client->embed(numberedTexts(48), {})[31], vectors[31]);
            QCOMPARE(server.requests().size(), 7U + 2);
        }
    }

    void aLocalEndpointIsNeverReachedThroughAProxy() {
        const MockServer proxy(answerAsModel);
        const MockServer server(answerAsModel);
        for (const char* variable : {"http_proxy", "ALL_PROXY"}) {
            qputenv(variable, proxy.url().c_str());
            embeddingClient(Server(server.url()), "", false)->embed({"saw"}, {});
            qunsetenv(variable);
        }
        QVERIFY(proxy.requests().empty());
        QCOMPARE(server.requests().size(), 4U);
    }

    void anEndpointIsUsedOnlyWhileItIsAllowed() {
        const MockServer server(answerAsModel);
        const Recipe recipe{.retrieval = {.endpoint = server.url()}};
        Models models({.endpoints = {server.url("/other")}});
        QVERIFY(!models.hasEmbedder(recipe) && !models.embedder(recipe) && !models.chat(server.url(), ""));
        models.setConsent(consentOf({{"endpoint", server.url()}}));
        const auto embedder = models.embedder(recipe);
        QVERIFY(models.hasEmbedder(recipe) && embedder == models.embedder(recipe) && models.chat(server.url(), ""));
        models.setConsent({});
        QVERIFY_THROWS_EXCEPTION(Cancelled, embedder->embed({"saw"}, {}));
        QVERIFY(server.requests().empty());
    }

    void prefixesAreSentAndKnownVectorsCostNothing() {
        const MockServer server(answerAsModel);
        const auto client = clientOf(server);
        const EmbedderOptions options{.queryPrefix = "query: ", .passagePrefix = "passage: "};
        embedQuestions(*client, options, {"saw"});
        const auto vectors = embedPassages(*client, options, {"saw"});
        QCOMPARE(knownPassages(*client, options, {"saw", "axe"}), std::vector({vectors[0], Embedding()}));
        QCOMPARE(q(embeddedTexts(server)).mid(1), QStringList({"query: saw", "passage: saw"}));
    }

    void threadsThatWantTheSameTextsShareTheWork() {
        const MockServer server(answerAsModel);
        const auto client = clientOf(server);
        client->embed({"first"}, {});
        std::vector<std::vector<Embedding>> results(4);
        {
            std::vector<std::jthread> threads;
            threads.reserve(results.size());
            for (auto& result : results)
                threads.emplace_back([&] { result = client->embed(numberedTexts(100), {}); });
        }
        QCOMPARE(embeddedTexts(server).size(), 2U + 100);
        QVERIFY(results[0].size() == 100 && results[0] == results[3]);
    }

    void aChatDropsWhatTheServerRefuses() {
        const MockServer server([](const Request& request) {
            if (request.body.find("response_format") != std::string::npos)
                return Reply{400, R"({"error": "response_format is not supported"})"};
            if (request.body.find("\"max_tokens") != std::string::npos)
                return Reply{400, R"({"error": "Use max_completion_tokens."})"};
            return chatReply("<think>Hm.</think>\n```json\n{\"a\": 1}\n```");
        });
        const auto chat = chatClient(Server(server.url(), brisk), "small");
        const ChatRequest request{{{"user", "Hello"}}, R"({"type": "object"})"};
        QCOMPARE(chat->answer(request, {}), R"({"a": 1})");
        QVERIFY(q(server.requests()[0].body).contains(R"("schema":{"type":"object"})"));
        chat->answer(request, {});
        QCOMPARE(server.requests().size(), 3U + 1);

        for (const Reply& wrong : {Reply{200, "{}"}, Reply{400, "No schema is any good."}}) {
            const MockServer broken([&](const Request&) { return wrong; });
            const auto failing = chatClient(Server(broken.url(), brisk), "");
            QCOMPARE(errorOf([&] { failing->answer(request, {}); }).value().code(), ErrorCode::Network);
        }
    }

    void theChatTemplateIsCountedApart() {
        const MockServer server([](const Request& request) {
            const bool refused = request.body.find("\"max_tokens\"") != std::string::npos;
            return refused ? Reply{400, "Use max_completion_tokens."} : answerAsModel(request);
        });
        const PromptCount count = measurePrompt(Server(server.url()), "chat", "three short words");
        QCOMPARE(count.text(), 3U);
        QCOMPARE(count.chatTemplate, mockTemplateTokens);
        QCOMPARE(server.requests()[0].path, "/v1/chat/completions");

        const MockServer mute([](const Request&) { return Reply{200, "{}"}; });
        QVERIFY(q(errorOf([&] { measurePrompt(Server(mute.url()), "", "a"); }).value().cause()).contains("no prompt"));
    }

    void partsCoverTheTextAndFitTheModel() {
        const MockServer server(answerAsModel);
        std::mt19937 random(2);
        const Result result = pipelineOf(randomText(random, 600)).run({});
        const EmbeddedParts parts = embedParts(*result.measured, 12, *clientOf(server));
        std::size_t done = 0;
        for (const Span span : parts.spans) {
            QVERIFY(done <= span.start && trimmed(result.text(), {done, span.start}).empty());
            QVERIFY(result.measured->tokens.length(span) <= 12);
            done = span.end;
        }
        QCOMPARE(done, trimmed(result.text(), {0, result.text().size()}).end);
    }

    void similaritiesArePooledByLength() {
        const EmbeddedParts parts{{{0, 30}, {30, 70}}, {{1, 0}, {0, 1}}};
        const Similarities found = similaritiesOf(parts, {{.span = {0, 30}}, {.span = {30, 70}}, {.span = {0, 70}}});
        QCOMPARE(found.toDocument, std::vector({0.6F, 0.8F, 1.0F}));
        QCOMPARE(found.toNext, std::vector({0.0F, 0.8F}));
        QVERIFY(!found.before(0) && !found.after(2) && found.before(2) == found.after(1));
        QCOMPARE(static_cast<float>(*found.meanToDocument()), 0.8F);
        QVERIFY(!similaritiesOf({}, {}).meanToNeighbours());
    }

    void topicCutsWhereTheSubjectChanges() {
        const MockServer server(answerAsModel);
        const auto [text, changes] = threeSubjects();
        Pipeline pipeline = pipelineOf(text);
        const auto cuts = [&](const Recipe& recipe) {
            std::vector<std::size_t> starts;
            for (const Result result = pipeline.run(recipe); const Chunk& chunk : result.chunks())
                if (chunk.span.start > 0)
                    starts.push_back(chunk.span.start);
            return starts;
        };
        Recipe recipe = topicRecipe();
        recipe.retrieval.endpoint = server.url();
        QCOMPARE(cuts(recipe), changes);
        QVERIFY(server.requests().empty());

        pipeline.setModels(std::make_shared<Models>(Consent{{server.url()}}));
        QCOMPARE(cuts(recipe), changes);
        QVERIFY(!server.requests().empty());
        const auto shifts = pipeline.run(recipe).shifts;
        recipe.chunk.size = 60;
        QCOMPARE(pipeline.run(recipe).shifts, shifts);

        recipe = topicRecipe();
        recipe.chunk.strategy = Strategy::Structure;
        QVERIFY(cuts(recipe) != changes && !pipeline.run(recipe).shifts);
    }

    void shiftsAreSharesForAnyText() {
        const MockServer server(answerAsModel);
        const auto models = std::make_shared<Models>(Consent{{server.url()}});
        Recipe recipe = topicRecipe();
        recipe.retrieval.endpoint = server.url();
        std::mt19937 random(3);
        for (int round = 0; round < 40; ++round) {
            Pipeline pipeline = pipelineOf(randomText(random, round * 3));
            pipeline.setModels(round % 2 ? models : nullptr);
            const Result result = pipeline.run(recipe);
            QCOMPARE(result.shifts->size(), result.measured->outline.sentences().size());
            for (const float shift : *result.shifts)
                QVERIFY(shift >= 0 && shift <= 1);
        }
    }
};

QTEST_GUILESS_MAIN(EmbedTest)
#include "test.moc"
