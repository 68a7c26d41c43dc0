#include "core/base/byte_block.h"
#include "core/measure/budget.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/measure/openai/seams.h"
#include "core/measure/pieces/piece_tokenizer.h"
#include "core/measure/pieces/token_stretch.h"
#include "core/platform/files.h"
#include "core/recipe/model_presets.h"
#include "tests/core/measure/small_tokenizers.h"
#include "tests/support/checks.h"
#include "tests/support/mock_server.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

namespace {

using Ids = std::vector<std::uint32_t>;
using Reply = MockServer::Reply;
using Request = MockServer::Request;
using Shared = std::shared_ptr<const Tokenizer>;

Shared parsed(const Json& file) {
    return hf::parseTokenizer(file.dump());
}

template <class Tokens>
Ids idsOf(const Tokens& tokens) {
    Ids ids;
    ids.reserve(tokens.size());
    for (const auto& token : tokens)
        ids.push_back(token.id);
    return ids;
}

std::vector<Shared> exactTokenizers() {
    std::vector<Shared> all{loadTokenizer("cl100k_base"), loadTokenizer("o200k_base")};
    for (const Json& file : smallFiles())
        all.push_back(parsed(file));
    return all;
}

/// Few characters, one or two of each kind that decides a cut, so that all their short rows come up.
std::string crowdedText(std::mt19937& random, std::size_t characters) {
    constexpr std::u32string_view alphabet = U"slA7   \n\n\r\t.\"'/\x1Cé\u0301”中\u00A0\u2003\u3000";
    std::string text;
    for (std::size_t i = 0; i < characters; ++i)
        appendUtf8(text, alphabet[random() % alphabet.size()]);
    return text;
}

Span randomSpan(std::mt19937& random, std::string_view text) {
    const std::size_t start = codePointStart(text, random() % text.size());
    return {start, codePointStart(text, std::min(text.size(), start + random() % 150))};
}

QString refusalOf(const Json& patch) {
    Json file = byteLevelFile();
    file.merge_patch(patch);
    return q(errorOf([&] { parsed(file); }).value().cause());
}

QString failureOf(const std::string& name) {
    return q(errorOf([&] { loadTokenizer(name); }).value().what());
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> home_;

private slots:
    void init() {
        for (const char* name : {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HF_HUB_OFFLINE"})
            qunsetenv(name);
        qputenv("HF_HOME", home_.emplace().path().c_str());
        qputenv("XDG_CONFIG_HOME", home_->path().c_str());
    }

    void theIndexMeasuresAnySpanAsEncodingItWould() {
        std::vector<Shared> all = exactTokenizers();
        all.insert(all.end(), {loadTokenizer("estimate-words"), loadTokenizer("estimate-chars")});
        std::mt19937 random(1);
        for (const Shared& tokenizer : all) {
            const auto plain = [&](std::string_view text) {
                return tokenizer->isEstimate() ? tokenizer->count(text) : tokenizer->encode(text).size();
            };
            for (int round = 0; round < 25; ++round) {
                const std::string text = randomText(random, 120);
                const auto index = tokenizer->index(text, {});
                QCOMPARE(index->length({0, text.size()}), plain(text));
                for (int i = 0; i < 60; ++i) {
                    const Span span = randomSpan(random, text);
                    const std::string part(span.of(text));
                    QVERIFY2(index->length(span) == plain(part), part.c_str());
                    QVERIFY2(index->lengthAfter("A > b\n\n", span) == plain("A > b\n\n" + part), part.c_str());
                    QCOMPARE(index->lengthAddedBy("A > b\n\n", span), index->Ruler::lengthAddedBy("A > b\n\n", span));
                    QVERIFY(index->position(span.start) <= index->position(span.end));
                    QVERIFY(index->offsetAt(index->position(span.start)) >= span.start);
                }
            }
        }
    }

    void eachSideOfACleanCutHasItsTokensByItself() {
        std::mt19937 random(6);
        for (const char* name : {"cl100k_base", "o200k_base"}) {
            const Shared tokenizer = loadTokenizer(name);
            std::size_t cuts = 0;
            for (int round = 0; round < 400; ++round) {
                const std::string text = crowdedText(random, 120);
                const std::vector<Token> whole = tokenizer->encode(text);
                const std::size_t base = random() % text.size();
                forEachBit(dynamic_cast<const PieceTokenizer&>(*tokenizer).cleanCuts(text, base), [&](std::size_t i) {
                    Ids ids = idsOf(tokenizer->encode(text.substr(0, base + i)));
                    std::ranges::copy(idsOf(tokenizer->encode(text.substr(base + i))), std::back_inserter(ids));
                    QVERIFY2(ids == idsOf(whole), text.c_str());
                    ++cuts;
                });
                // The index looks words up in the cache that counting has filled with pieces, and the other way round.
                QCOMPARE(tokenizer->count(text), whole.size());
                const auto index = tokenizer->index(text, {});
                for (std::size_t i = 0; i < whole.size(); ++i)
                    QCOMPARE(index->position(whole[i].span.start), i);
            }
            QVERIFY(cuts > 1000);
        }
    }

    void wordsAndCharactersAreCountedAsInTheSpanAlone() {
        std::mt19937 random(7);
        for (int round = 0; round < 400; ++round) {
            const std::string text = crowdedText(random, 1 + random() % 200);
            const auto words = wordRuler(text);
            const auto characters = charRuler(text);
            for (const Span span : {Span{0, text.size()}, randomSpan(random, text)}) {
                QCOMPARE(words->length(span), countWords(span.of(text)));
                QCOMPARE(characters->length(span), countCodePoints(span.of(text)));
            }
            QCOMPARE(words->offsetAt(countWords(text)), text.size());
            QCOMPARE(characters->offsetAt(countCodePoints(text)), text.size());
        }
    }

    void cuttingIntoPiecesChangesNoToken() {
        std::mt19937 random(2);
        for (const Json& file : smallFiles()) {
            const Shared tokenizer = parsed(file);
            for (int round = 0; round < 300; ++round) {
                const std::string text = randomText(random, 20);
                PieceTokens uncut;
                dynamic_cast<const PieceTokenizer&>(*tokenizer).encodePiece(text, true, uncut, {});
                QVERIFY2(idsOf(tokenizer->encode(text)) == idsOf(uncut), text.c_str());
                QCOMPARE(tokenizer->count(text), uncut.size());
            }
        }
    }

    void noTokenCrossesAPlaceThatSeamsCallFree() {
        std::mt19937 random(5);
        const auto characters = [&](std::size_t count) {
            std::string text;
            for (std::size_t i = 0; i < count; ++i)
                appendUtf8(text, static_cast<char32_t>(0x4E00 + random() % 0x5000));
            return text;
        };
        // Tokens that start and end at any byte of a character.
        const std::string text = characters(2000);
        std::vector<Vocabulary::Entry> entries;
        std::vector<Span> spans;
        for (std::size_t start = 0; start + 30 < text.size(); start += 31) {
            spans.push_back({start, start + 2 + random() % 8});
            entries.push_back({std::string(spans.back().of(text))});
        }
        const std::string block = Seams::pack(entries);
        for (const Span span : spans)
            for (std::size_t at = span.start / 3 * 3 + 3; at < span.end; at += 3)
                QVERIFY(Seams(block).mayBeCrossed(&text[at]));
        int free = 0;
        for (int i = 0; i < 100; ++i)
            free += Seams(block).mayBeCrossed(characters(2).data() + 3) ? 0 : 1;
        QVERIFY(free > 80);
    }

    void aStretchHasTheTokensOfTheWholeText() {
        std::mt19937 random(3);
        for (const Shared& tokenizer : exactTokenizers()) {
            const std::string text = randomText(random, 600);
            const std::vector<Token> all = tokenizer->encode(text);
            for (int i = 0; i < 200; ++i) {
                const Span span = randomSpan(random, text);
                std::vector<Token> wanted = all;
                std::erase_if(wanted,
                              [&](Token t) { return !span.contains(t.span.start) && !span.intersects(t.span); });
                if (span.empty())
                    continue;
                QCOMPARE(idsOf(tokensIn(*tokenizer, text, span).value()), idsOf(wanted));
                QCOMPARE(idsOf(tokensIn(*tokenizer, text, span, 40).value_or(wanted)), idsOf(wanted));
            }
        }
        QVERIFY(!tokensIn(*loadTokenizer("cl100k_base"), std::string(9000, 'g'), {4000, 4100}, 1000));
    }

    void aLongRunIsMeasuredByItsEnds() {
        std::mt19937 random(4);
        std::string genome(20'000, 'a');
        for (char& base : genome)
            base = "acgt"[random() % 4];
        const Shared tokenizer = loadTokenizer("cl100k_base");
        for (const std::string& text : {genome, std::string(20'000, '-'), std::string(20'000, '7')}) {
            const auto index = tokenizer->index(text, {});
            for (int i = 0; i < 30; ++i) {
                const Span span{random() % 9000, 10'000 + random() % 9000};
                QCOMPARE(index->length(span), tokenizer->encode(span.of(text)).size());
            }
        }
    }

    void aLargeTextIsIndexedInHalvesAndCanBeStopped() {
        std::mt19937 random(5);
        std::string text = randomText(random, 3000);
        while (text.size() < 4'300'000)
            text += text;
        const Shared tokenizer = loadTokenizer("o200k_base");
        QCOMPARE(tokenizer->index(text, {})->position(text.size()), tokenizer->count(text));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, tokenizer->index(text, {stop.get_token()}));
    }

    // The ids here and in the next test are those that the tiktoken and tokenizers packages give.
    void progressIsAShareEvenOfAnEmptyText() {
        const Work watched{{}, [](std::string_view, double done) { QVERIFY(done >= 0 && done <= 1); }};
        QCOMPARE(loadTokenizer("cl100k_base")->index("", watched)->position(0), 0U);
        QCOMPARE(loadTokenizer("cl100k_base")->index("A saw", watched)->position(5), 2U);
    }

    void builtInTokenizersGiveKnownIds() {
        QCOMPARE(idsOf(loadTokenizer("cl100k_base")->encode("hello world")), Ids({15339, 1917}));
        QCOMPARE(idsOf(loadTokenizer("o200k_base")->encode("hello world")), Ids({24912, 2375}));
        QCOMPARE(loadTokenizer("cl100k_base")->count("<|endoftext|>"), 7U);
        QCOMPARE(loadTokenizer("estimate-words")->count("a b c d e f g"), 9U);
        QCOMPARE(loadTokenizer("estimate-chars")->count("éééé水水水"), 1U);
        QVERIFY(errorOf([] { loadTokenizer("estimate-words")->encode("a"); }));
    }

    void eachFamilyOfFilesGivesKnownIds() {
        const Shared wordPiece = parsed(wordPieceFile());
        QCOMPARE(idsOf(wordPiece->encode("The LAMPS. Café水 lampx [CLS]")), Ids({3, 4, 5, 7, 6, 8, 0, 11, 0, 12}));
        QCOMPARE(idsOf(wordPiece->encode(std::string(21, 'a'))), Ids({0}));
        QCOMPARE(wordPiece->encode(" Café ")[0].span, Span(1, 6));
        QCOMPARE(idsOf(parsed(byteLevelFile())->encode("the  the aaaaaé")), Ids({257, 32, 258, 32, 260, 97, 195, 169}));
        QCOMPARE(idsOf(parsed(unsplitFile())->encode("the  heéxx")), Ids({8, 9, 6, 10, 11, 0}));
        QCOMPARE(idsOf(parsed(unigramFile())->encode("the lamp ﬁzz.")), Ids({2, 3, 4, 1, 7, 0, 10}));
        QCOMPARE(wordPiece->index("", {})->overhead(), 2U);
        QCOMPARE(parsed(unsplitFile())->specialTokens(), 1U);
        QCOMPARE(parsed(byteLevelFile())->specialTokens(), 0U);
    }

    void filesOfTheSecondVersionAreRead() {
        QCOMPARE(idsOf(parsed(secondVersionFile())->encode(" the\n\n lamp ")), Ids({2, 3, 4}));
        QCOMPARE(parsed(secondVersionFile())->specialTokens(), 1U);
        QCOMPARE(idsOf(parsed(secondVersionByteLevelFile())->encode("the é")), Ids({258, 32, 195, 169}));
    }

    void whatIsNotSupportedIsRefusedByName() {
        QVERIFY(refusalOf({{"version", "3.0"}}).contains("format 3.0"));
        for (const char* stage : {"normalizer", "piece_normalizer", "pre_tokenizer", "post_processor", "model"})
            QVERIFY(refusalOf({{stage, {{"type", "Novelty"}}}}).contains("Novelty, which is not supported"));
        QVERIFY(refusalOf({{"model", {{"dropout", 0.1}}}}).contains("dropout"));
        QVERIFY(refusalOf({{"model", {{"merges", {"no such"}}}}}).contains("lacks the token"));
        QVERIFY(refusalOf({{"model", {{"vocab", {{"he", -1}}}}}}).contains("whole number"));
        QVERIFY(refusalOf({{"model", nullptr}}).contains("no model"));
    }

    void aDamagedFileIsAnErrorThatNamesIt() {
        const std::string whole = unigramFile().dump();
        for (std::size_t size = 0; size < whole.size(); size += 23) {
            const fs::path file = home_->write("cut.json", whole.substr(0, size));
            QVERIFY(failureOf(file).startsWith(q(file.string() + ": This is not a valid tokenizer.json")));
        }
        QVERIFY(failureOf("cl100k").contains("cl100k_base"));
    }

    void aFileIsKnownByItsContent() {
        const fs::path file = home_->write("model/tokenizer.json", "\xEF\xBB\xBF" + wordPieceFile().dump());
        const Shared first = loadTokenizer(file);
        QCOMPARE(loadTokenizer(file.parent_path()), first);
        home_->write("model/tokenizer.json", unigramFile().dump());
        QCOMPARE(loadTokenizer(file)->fingerprint(), parsed(unigramFile())->fingerprint());
    }

    void aModelIsDownloadedIntoTheSharedCache() {
        const std::string commit(40, 'c');
        const MockServer hub([&](const Request& request) {
            if (request.path == "/stored")
                return Reply{200, wordPieceFile().dump()};
            return Reply{307, "", {{"Location", "/stored"}, {"X-Repo-Commit", commit}}};
        });
        qputenv("HF_ENDPOINT", hub.url("/").c_str());
        qputenv("HF_TOKEN", "secret");
        QVERIFY(needsDownload("hf:owner/fresh"));
        std::string activity;
        const Work work{.progress = [&](std::string_view now, double) { activity = now; }};
        QCOMPARE(loadTokenizer("hf:owner/fresh", work)->count("the lamps"), 3U);
        QCOMPARE(activity, "Downloading the tokenizer");
        QCOMPARE(hub.requests()[0].path, "/owner/fresh/resolve/main/tokenizer.json");
        QCOMPARE(hub.requests()[0].headers.at("authorization"), "Bearer secret");
        const fs::path folder = home_->path() / "hub/models--owner--fresh";
        QCOMPARE(readFile(folder / "refs/main"), commit);
        QCOMPARE(readFile(folder / "snapshots" / commit / "tokenizer.json"), wordPieceFile().dump());
    }

    void theCacheComesFirstAndOfflineForbidsTheRest() {
        const MockServer hub([](const Request&) { return Reply{500}; });
        qputenv("HF_ENDPOINT", hub.url().c_str());
        home_->write("hub/models--owner--kept/snapshots/aaaa/tokenizer.json", wordPieceFile().dump());
        home_->write("hub/models--owner--kept/snapshots/bbbb/tokenizer.json", unigramFile().dump());
        home_->write("hub/models--owner--kept/refs/main", "aaaa\n");
        QVERIFY(!needsDownload("hf:owner/kept"));
        QCOMPARE(loadTokenizer("hf:owner/kept")->specialTokens(), 2U);
        for (const char* name : {"hf:", "hf:../up", "hf:a/b/c", "hf:a b"})
            QVERIFY(failureOf(name).contains("OWNER/MODEL"));
        qputenv("HF_HUB_OFFLINE", "1");
        QVERIFY(failureOf("hf:owner/absent").contains("HF_HUB_OFFLINE"));
        QVERIFY(hub.requests().empty());
    }

    void aFailedDownloadIsExplainedAndLeavesNothing() {
        const std::vector<std::pair<Reply, const char*>> faults{
            {{401}, "HF_TOKEN"},
            {{404}, "no tokenizer.json"},
            {{503}, "Try again later"},
            {{200, "<html>Sign in</html>"}, "not a valid tokenizer.json"},
            {{200, wordPieceFile().dump(), {}, MockServer::Fault::CutShort}, "127.0.0.1"}};
        for (const auto& fault : faults) {
            const MockServer hub([&](const Request&) { return fault.first; });
            qputenv("HF_ENDPOINT", hub.url().c_str());
            QVERIFY2(failureOf("hf:owner/broken").contains(fault.second), fault.second);
            QVERIFY(fs::is_empty(home_->path()));
        }
    }

    void theBudgetCountsTheLargestChunks() {
        const BudgetOptions options{.window = 1000, .outputTokens = 300, .topK = 2};
        const Budget budget = computeBudget(options, 200, 1001, {50, 300, 100, 250});
        QCOMPARE(budget.available, 500U);
        QCOMPARE(summarize(budget), "The 2 largest chunks are 50 tokens over; 1 fits at once. The whole document does "
                                    "not fit, and needs at least 3 chunks.");
        QVERIFY(computeBudget(options, 150, 550, {300, 250}).topKFit);
        QVERIFY(q(summarize(computeBudget(options, 5000, 10, {10}))).contains("no room"));
    }

    void usersExtendThePresets() {
        const ModelPresets bundled = loadModelPresets();
        for (const ModelPreset& preset : bundled.chat)
            QCOMPARE(q(preset.note).contains("approximate"), preset.tokenizer.empty());
        home_->write("chunkscope/models.json",
                     R"({"chat": [{"name": "llama3.2", "window": 99}, {"name": "ours", "window": 5}]})");
        const ModelPresets extended = loadModelPresets();
        QCOMPARE(extended.chat.size(), bundled.chat.size() + 1);
        QCOMPARE(extended.chat.front().limit, 99U);
        home_->write("chunkscope/models.json", R"({"embedding": [{"name": "ours"}]})");
        QVERIFY(q(errorOf(loadModelPresets).value().file()).endsWith("models.json"));
        home_->write("chunkscope/models.json", R"({"chat": [{"name": "ours", "window": 1e30}]})");
        QVERIFY(q(errorOf(loadModelPresets).value().cause()).contains("not a count of tokens"));
    }
};

QTEST_GUILESS_MAIN(MeasureTest)
#include "test.moc"
