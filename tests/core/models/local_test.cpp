#include "core/models/local/local_model.h"
#include "core/models/models.h"
#include "core/models/vectors.h"
#include "core/platform/files.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/mock_server.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"
#include "tests/support/tiny_model.h"

#include "core/base/sha256.h"

#include <atomic>
#include <numeric>

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

namespace {

using Task = TinyModel::Task;

Recipe recipeWith(const std::string& option, const std::string& model) {
    return withSettings({}, {{option, model}});
}

Embedding vectorFrom(const std::string& model, const std::string& text) {
    return Models().embedder(recipeWith("embedding-model", model))->embedUnscaled({text}, {})[0];
}

void replaceIn(const fs::path& file, const std::string& before, const std::string& after) {
    std::string bytes = readFile(file);
    writeFile(file, bytes.replace(bytes.find(before), before.size(), after));
}

QStringList namesIn(const NameFinder& finder, std::string_view text) {
    QStringList names;
    for (const FoundName& name : finder.find(text, {}))
        if (name.confidence >= 0.5F)
            names << q(name.span.of(text));
    return names;
}

/// Serves one folder as every model of the hub.
struct MockHub {
    explicit MockHub(fs::path served) : folder(std::move(served)) { qputenv("HF_ENDPOINT", server.url().c_str()); }

    MockServer::Reply answer(const MockServer::Request& request) {
        const std::size_t revision = request.path.find("/resolve/") + 9;
        const fs::path file = folder / request.path.substr(request.path.find('/', revision) + 1);
        if (!fs::exists(file))
            return {404};
        MockServer::Reply reply{200, readFile(file), {{"X-Repo-Commit", std::string(40, 'c')}}};
        reply.headers["ETag"] = '"' + sha256(reply.body) + '"';
        if (request.method == "GET" && file.extension() == ".safetensors") {
            if (const auto range = request.headers.find("range"); range != request.headers.end() && resumes) {
                reply.status = 206;
                reply.body.erase(0, std::stoul(range->second.substr(6)));
            }
            reply.body.back() ^= damages ? 1 : 0;
            reply.fault = hangsUp ? MockServer::Fault::CutShort : MockServer::Fault::None;
            weightBytesOffered = reply.body.size();
        }
        return reply;
    }

    fs::path folder;
    std::atomic<bool> hangsUp = false;
    std::atomic<bool> resumes = true;
    std::atomic<bool> damages = false;
    std::atomic<std::size_t> weightBytesOffered = 0;
    MockServer server{[this](const MockServer::Request& request) { return answer(request); }};
};

} // namespace

class LocalModelTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> home_;

    std::string tiny(const TinyModel& model = {}, const std::string& name = "model") const {
        return writeTinyModel(home_->path() / name, model);
    }

private slots:
    void init() {
        qputenv("XDG_CACHE_HOME", (home_.emplace().path() / "cache").c_str());
        for (const char* variable : {"HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT", "HF_TOKEN", "HF_HUB_OFFLINE"})
            qunsetenv(variable);
    }

    void textsThatShareWordsAreAlike() {
        for (const char* family : {"bert", "roberta", "distilbert", "mpnet"}) {
            const Recipe recipe = recipeWith(
                "embedding-model", tiny({.words = "oven bread flour moon star comet", .family = family}, family));
            const Models models;
            const auto vectors =
                models.embedder(recipe)->embed({"oven bread flour", "Bread, flour", "moon star comet", ""}, {});
            QVERIFY(cosine(vectors[0], vectors[1]) > cosine(vectors[0], vectors[2]) + 0.15F);
            QCOMPARE(std::inner_product(vectors[3].begin(), vectors[3].end(), vectors[3].begin(), 0.0F), 1.0F);
            QCOMPARE(models.embedder(recipe), models.embedder(recipe));
        }
    }

    void aVectorDependsOnItsTextAlone() {
        Recipe recipe = recipeWith("embedding-model", tiny({.mixing = 1}));
        recipe.read.cache = false;
        std::mt19937 random(1);
        std::vector<std::string> texts(40);
        for (std::string& text : texts)
            text = randomText(random, random() % 12);
        const std::vector<Embedding> together = Models().embedder(recipe)->embed(texts, {});
        const auto alone = Models().embedder(recipe);
        for (std::size_t i = 0; i < texts.size(); ++i)
            QVERIFY(alone->embed({texts[i]}, {})[0] == together[i]);
    }

    void aVectorIsComputedOnceAndKeptByTheModelsContent() {
        const Recipe recipe = recipeWith("embedding-model", tiny());
        const auto first = Models().embedder(recipe);
        QVERIFY(first->known({"saw"})[0].empty());
        const auto vectors = first->embed({"saw"}, {});
        const auto copy = Models().embedder(recipeWith("embedding-model", tiny({}, "copy")));
        QCOMPARE(copy->identity(), first->identity());
        QCOMPARE(copy->known({"saw"}), vectors);
        copy->embed({"saw"}, {.progress = [](std::string_view, double) { QFAIL("It was computed again."); }});
        const auto other = Models().embedder(recipeWith("embedding-model", tiny({.seed = 2}, "other")));
        QVERIFY(other->identity() != first->identity() && other->known({"saw"})[0].empty());
    }

    void cancellingKeepsWhatIsDone() {
        const auto embedder = Models().embedder(recipeWith("embedding-model", tiny()));
        std::vector<std::string> texts(3000);
        for (std::size_t i = 0; i < texts.size(); ++i)
            texts[i] = std::to_string(i) + std::string(90, 'x');
        std::stop_source stop;
        const Work work{stop.get_token(), [&](std::string_view, double done) { done > 0 && stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, embedder->embed(texts, work));
        const auto known = embedder->known(texts);
        QVERIFY(std::any_of(known.begin(), known.end(), [](const Embedding& vector) { return !vector.empty(); }));
    }

    void theModelsFilesSetTheRecipeUnlessOptionsDo() {
        const std::string model = tiny({.queryPrefix = "q: ", .passagePrefix = "p: ", .inputLimit = 8});
        const Recipe recipe = recipeWith("embedding-model", model);
        QVERIFY(
            recipe.embedder ==
            EmbedderOptions(
                {.tokenizer = model, .inputLimit = 8, .model = model, .queryPrefix = "q: ", .passagePrefix = "p: "}));
        const Recipe given =
            withSettings({}, {{"passage-prefix", ""}, {"input-limit", "9"}, {"embedding-model", model}});
        QVERIFY(given.embedder.passagePrefix.empty() && given.embedder.inputLimit == 9);
        QVERIFY(withSettings(recipe, {{"embedding-model", "none"}}) == Recipe());

        const Models models;
        const auto cut = models.embedder(recipe)->embed({"a b c d e f", "a b c d e f g h"}, {});
        QVERIFY(cut[0] == cut[1] && cut[0] != models.embedder(given)->embed({"a b c d e f g h"}, {})[0]);
        fs::remove_all(model);
        QVERIFY(recipeFromJson(recipeToJson(given)) == given);
    }

    void presetsKnowWhatFilesDoNotSay() {
        for (const std::string& name :
             {std::string("e5-small-v2"), std::string("hf:intfloat/e5-small-v2"), tiny({}, "e5-small-v2") + '/'})
            QCOMPARE(recipeWith("embedding-model", name).embedder.passagePrefix, "passage: ");
        QCOMPARE(recipeWith("embedding-model", "e5-small-v2").embedder.tokenizer, "hf:intfloat/e5-small-v2");
        QVERIFY(recipeWith("embedder", "e5-small-v2").embedder ==
                EmbedderOptions({"e5-small-v2", "hf:intfloat/e5-small-v2", 512}));
        QVERIFY(q(errorOf([] { recipeWith("embedding-model", "text-embedding-3-small"); }).value().remedy())
                    .contains("--endpoint"));
        QCOMPARE(Models::presetSize("bert-base-NER"), 434'000'000U);
    }

    void poolingAndNormalisingFollowTheFiles() {
        const fs::path folder = tiny({.mixing = 1});
        const Embedding mean = vectorFrom(folder, "a b");
        replaceIn(folder / "modules.json", "models.Normalize", "models.Transformer");
        replaceIn(folder / "modules.json", "2_Normalize", "");
        const Embedding unscaled = vectorFrom(folder, "a b");
        QVERIFY(cosine(mean, unscaled) > 0.99999F && std::abs(unscaled[0]) > 2 * std::abs(mean[0]));
        writeFile(folder / "1_Pooling/config.json", R"({"pooling_mode": "cls"})");
        const Embedding first = vectorFrom(folder, "a b");
        writeFile(folder / "1_Pooling/config.json", R"({"pooling_mode_max_tokens": true})");
        const Embedding largest = vectorFrom(folder, "a b");
        QVERIFY(cosine(first, mean) < 0.99F && largest != first);
        for (std::size_t i = 0; i < largest.size(); ++i)
            QVERIFY(largest[i] >= first[i] && largest[i] >= unscaled[i]);
    }

    void aRerankerScoresEachPairByItself() {
        for (const char* family : {"bert", "roberta", "distilbert", "mpnet"}) {
            const Recipe recipe =
                recipeWith("reranker", tiny({.task = Task::Reranking, .inputLimit = 12, .family = family}, family));
            const auto scores =
                Models().reranker(recipe)->score("a b", {"c", "d", "1 2 3 4 5 6 7", "1 2 3 4 5 6 7 8", ""}, {});
            QVERIFY(scores.size() == 5 && scores[0] != scores[1] && scores[2] == scores[3]);
            QVERIFY(Models().reranker(recipe)->score("a b", {"d"}, {})[0] == scores[1]);
        }
    }

    void theLongerTextOfAPairIsCutFirst() {
        const LocalModel model(tiny({.task = Task::Reranking}), {});
        const std::vector<Token> two(2, {10});
        const std::vector<Token> many(50, {20});
        using Ids = std::vector<std::uint32_t>;
        QCOMPARE(model.input(two, many, 9).ids, Ids({2, 10, 10, 3, 20, 20, 20, 20, 3}));
        QCOMPARE(model.input(two, many, 9).secondTokens, 5U);
        QCOMPARE(model.input(many, two, 9).ids, Ids({2, 20, 20, 20, 20, 3, 10, 10, 3}));
        QCOMPARE(model.input(many, many, 8).ids, Ids({2, 20, 20, 3, 20, 20, 20, 3}));
    }

    void namesAreFoundInATextOfAnyLength() {
        const auto finder = Models().nameFinder(
            recipeWith("name-model", tiny({.task = Task::Names, .words = "met the", .names = {"Ada", "Okafor"}})));
        QCOMPARE(namesIn(*finder, "Élan met Ada Okafor, and Okafor-Ada.\n\nAda"),
                 QStringList({"Ada Okafor", "Okafor-Ada", "Ada"}));
        QVERIFY(finder->find("", {}).empty() && finder->find(" \n\n\n ", {}).empty());
        std::mt19937 random(1);
        for (const char* filler : {"the ", "the end. ", "met\n", "水", "x1y2z3 "}) {
            std::string text;
            for (int i = 0; i < 60; ++i) {
                for (std::size_t count = 1 + random() % 20; count > 0; --count)
                    text += filler;
                text += "Ada Okafor ";
            }
            QCOMPARE(namesIn(*finder, text), QStringList(60, "Ada Okafor"));
        }
        for (int round = 0; round < 20; ++round) {
            const std::string text = randomText(random, 60) + " Ada";
            QVERIFY(namesIn(*finder, text).endsWith("Ada"));
        }
    }

    void aModelForAnotherTaskIsRefused() {
        const Models models;
        QVERIFY(q(errorOf([&] { models.reranker(recipeWith("reranker", tiny())); }).value().cause())
                    .contains("not a cross-encoder"));
        QVERIFY(q(errorOf([&] { models.nameFinder(recipeWith("name-model", tiny())); }).value().cause())
                    .contains("no label"));
        const std::string reranker = tiny({.task = Task::Reranking}, "reranker");
        QVERIFY(q(errorOf([&] { vectorFrom(reranker, "a"); }).value().cause()).contains("reranker"));
        QVERIFY(
            q(errorOf([] { vectorFrom("all-minilm", "a"); }).value().cause()).contains("no model preset or folder"));
    }

    void wrongFilesAreExplained_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("message");
        QTest::newRow("architecture") << "config.json" << "\"bert\"" << "\"modernbert\"" << "--endpoint";
        QTest::newRow("not JSON") << "config.json" << "{" << "" << "config.json is damaged";
        QTest::newRow("huge") << "config.json" << "\"hidden_size\":64" << "\"hidden_size\":6400000" << "limit of 8,192";
        QTest::newRow("other size") << "config.json" << "\"hidden_size\":64" << "\"hidden_size\":32" << "has the shape";
        QTest::newRow("heads") << "config.json" << "heads\":4" << "heads\":5" << "contradict";
        QTest::newRow("layers") << "config.json" << "layers\":2" << "layers\":3" << "is missing";
        QTest::newRow("Dense") << "modules.json" << "models.Normalize" << "models.Dense" << "a Dense module";
        QTest::newRow("outside") << "modules.json" << "1_Pooling" << "../up" << "a Pooling module";
        QTest::newRow("no pooling") << "modules.json" << "1_Pooling" << "gone" << "whole folder";
        QTest::newRow("pooling") << "1_Pooling/config.json" << "mean_tokens" << "lasttoken" << "lasttoken";
        QTest::newRow("quantized") << "model.safetensors" << "F32" << "I32" << "not quantized";
        QTest::newRow("wrong type") << "model.safetensors" << "F32" << "F16" << "do not match";
        QTest::newRow("LFS") << "model.safetensors" << "" << "version https://git-lfs" << "git lfs pull";
        QTest::newRow("tokens") << "vocab.txt" << "[CLS]" << QString("x\n").repeated(999) + "[CLS]" << "more tokens";
        QTest::newRow("no [SEP]") << "vocab.txt" << "[SEP]" << "sep" << "lacks [SEP]";
    }

    void wrongFilesAreExplained() {
        QFETCH(QString, file);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, message);
        const fs::path folder = tiny();
        replaceIn(folder / file.toStdString(), before.toStdString(), after.toStdString());
        const Error error = errorOf([&] { vectorFrom(folder, "a"); }).value();
        QVERIFY2(q(error.what()).contains(message) && q(error.file()).startsWith(q(folder.string())), error.what());
    }

    void damagedWeightsAreAnError() {
        const fs::path folder = tiny();
        const fs::path file = folder / "model.safetensors";
        const std::string whole = readFile(file);
        const auto code = [&] { return errorOf([&] { vectorFrom(folder, "a"); }).value().code(); };
        for (const std::size_t size : {std::size_t{0}, std::size_t{7}, std::size_t{200}, whole.size() - 1}) {
            writeFile(file, whole.substr(0, size));
            QCOMPARE(code(), ErrorCode::Damaged);
        }
        writeFile(file, whole.substr(0, whole.size() - 4) + "\xFF\xFF\xFF\x7F");
        QCOMPARE(code(), ErrorCode::Damaged);
        fs::resize_file(file, maxWeightsBytes + 1);
        QCOMPARE(code(), ErrorCode::Limit);
        fs::remove(file);
        QCOMPARE(code(), ErrorCode::Unsupported);
    }

    void halfPrecisionIsRead() {
        using encoder::Tensor;
        const std::string_view bytes("\x00\x3C\x00\xC1\x01\x00\x00\x7C", 8);
        QCOMPARE((Tensor{Tensor::Type::Float16, {4}, bytes}.floats()), std::vector({1.0F, -2.5F, 0x1p-24F, INFINITY}));
        QCOMPARE((Tensor{Tensor::Type::BFloat16, {2}, bytes.substr(0, 4)}.floats()), std::vector({0x1p-7F, -8.0F}));
    }

    void onlyConsentDownloadsAModel() {
        const MockHub hub(tiny({.passagePrefix = "p: "}));
        const Settings typed{{"embedding-model", "hf:owner/tiny"}};
        const Recipe recipe = withSettings({}, typed);
        QVERIFY(Models::needsDownload("hf:owner/tiny"));
        const Error error = errorOf([&] { Models({.downloads = {"hf:owner/other"}}).embedder(recipe); }).value();
        QVERIFY(q(error.remedy()).contains("--embedding-model hf:owner/tiny") && hub.server.requests().empty());

        QCOMPARE(Models::downloadSize("hf:owner/tiny"),
                 fs::file_size(hub.folder / "model.safetensors") + fs::file_size(hub.folder / "vocab.txt"));
        home_->write("cache/huggingface/token", "hf_stored\n");
        double done = 0;
        downloadTypedModels(typed, {.progress = [&](std::string_view, double share) { done = share; }});
        QVERIFY(done > 0.99 && !Models::needsDownload("hf:owner/tiny"));
        QCOMPARE(hub.server.requests().back().headers.at("authorization"), "Bearer hf_stored");

        const std::size_t requests = hub.server.requests().size();
        QCOMPARE(withSettings({}, typed).embedder.passagePrefix, "p: ");
        QCOMPARE(vectorFrom("hf:owner/tiny", "saw"), vectorFrom(hub.folder, "saw"));
        QCOMPARE(loadTokenizer("hf:owner/tiny")->count("Saw"), 3U);
        QCOMPARE(hub.server.requests().size(), requests);
    }

    void anInterruptedDownloadGoesOn() {
        MockHub hub(tiny());
        const std::size_t size = fs::file_size(hub.folder / "model.safetensors");
        for (const bool resumes : {true, false}) {
            const std::string model = resumes ? "hf:owner/resumed" : "hf:owner/restarted";
            hub.resumes = resumes;
            hub.hangsUp = true;
            QCOMPARE(errorOf([&] { Models::download(model); }).value().code(), ErrorCode::Network);
            QCOMPARE(Models::downloadSize(model), size - size / 2);
            hub.hangsUp = false;
            QVERIFY(Models({.downloads = {model}}).embedder(recipeWith("embedding-model", model)));
            QCOMPARE(hub.weightBytesOffered, resumes ? size - size / 2 : size);
        }
    }

    void aWrongDownloadIsNotKept() {
        MockHub hub(tiny());
        hub.damages = true;
        QVERIFY(q(errorOf([] { Models::download("hf:owner/tiny"); }).value().cause()).contains("arrived damaged"));
        hub.damages = false;
        Models::download("hf:owner/tiny");

        hub.weightBytesOffered = 0;
        replaceIn(hub.folder / "config.json", "\"bert\"", "\"t5\"");
        QCOMPARE(errorOf([] { Models::download("hf:owner/t5"); }).value().code(), ErrorCode::Unsupported);
        QCOMPARE(hub.weightBytesOffered, 0U);
        qputenv("HF_HUB_OFFLINE", "1");
        QVERIFY(q(errorOf([] { Models::download("hf:owner/t5"); }).value().cause()).contains("HF_HUB_OFFLINE"));
    }

    void aCacheWithOnlyTheWeightsIsCompleted() {
        const MockHub hub(tiny());
        const fs::path snapshot =
            tiny({}, "cache/huggingface/hub/models--owner--tiny/snapshots/" + std::string(40, 'c'));
        fs::remove(snapshot / "modules.json");
        QVERIFY(Models::needsDownload("hf:owner/tiny"));
        Models::download("hf:owner/tiny");
        QVERIFY(!Models::needsDownload("hf:owner/tiny") && hub.weightBytesOffered == 0);
    }

    void aVocabularyIsDownloadedWhereThereIsNoTokenizerFile() {
        const MockHub hub(tiny({.words = "lamp"}));
        QCOMPARE(loadTokenizer("hf:owner/old")->count("LAMPS"), 2U);
        QCOMPARE(loadTokenizer("hf:owner/old")->fingerprint(), loadTokenizer(hub.folder)->fingerprint());
        writeFile(hub.folder / "tokenizer_config.json", R"({"do_lower_case": false})");
        QCOMPARE(loadTokenizer(hub.folder)->encode("Élan")[0].id, 1U);
    }
};

QTEST_GUILESS_MAIN(LocalModelTest)
#include "test.moc"
