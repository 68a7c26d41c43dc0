#include "core/measure/hf/tokenizer_file.h"
#include "core/measure/pieces/piece_tokenizer.h"
#include "tests/core/measure/small_tokenizers.h"
#include "tests/support/checks.h"
#include "tests/support/random_text.h"

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

constexpr std::string_view normalizers = R"([
    {"type": "BertNormalizer"}, {"type": "NFC"}, {"type": "NFKD"}, {"type": "Lowercase"}, {"type": "StripAccents"},
    {"type": "Nmt"}, {"type": "Strip"}, {"type": "Prepend", "prepend": "▁"},
    {"type": "Replace", "pattern": {"String": " "}, "content": "▁"},
    {"type": "Replace", "pattern": {"String": " "}, "content": ""},
    {"type": "Replace", "pattern": {"String": "."}, "content": "a a"},
    {"type": "Replace", "pattern": {"String": "aa"}, "content": "t"},
    {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": "▁"},
    {"type": "Replace", "pattern": {"Regex": "\\s+"}, "content": " "},
    {"type": "Replace", "pattern": {"Regex": "x*"}, "content": "a"}])";

constexpr std::string_view preTokenizers = R"([
    {"type": "BertPreTokenizer"}, {"type": "Whitespace"}, {"type": "WhitespaceSplit"}, {"type": "Digits"},
    {"type": "Punctuation", "behavior": "MergedWithPrevious"}, {"type": "Punctuation", "behavior": "Contiguous"},
    {"type": "CharDelimiterSplit", "delimiter": "a"}, {"type": "Metaspace", "replacement": "▁"},
    {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": false},
    {"type": "Metaspace", "replacement": "a", "split": false},
    {"type": "Split", "pattern": {"String": " "}, "behavior": "MergedWithNext"},
    {"type": "Split", "pattern": {"Regex": "\\p{L}*"}, "behavior": "Removed", "invert": true}])";

Json someOf(std::mt19937& random, std::string_view steps, const char* listName) {
    const Json all = Json::parse(steps);
    Json chosen = Json::array();
    for (auto left = random() % 3; left > 0; --left)
        chosen.push_back(all[random() % all.size()]);
    return {{"type", "Sequence"}, {listName, chosen}};
}

/// Loses or changes a value of the model.
void damage(std::mt19937& random, Json& model) {
    Json& vocabulary = model["vocab"];
    const auto entry = std::next(vocabulary.begin(), static_cast<int>(random() % vocabulary.size()));
    if (random() % 3 == 0)
        model.erase("unk_token");
    else if (vocabulary.is_array() && random() % 2 == 0)
        (*entry)[1] = std::array{0.0, 3.0, -1e9, -1e17, -1e308, 1e17}[random() % 6];
    else if (vocabulary.is_object() && random() % 2 == 0)
        *entry = random() % vocabulary.size();
    else if (vocabulary.is_array() && random() % 2 == 0)
        (*entry)[0] = std::array{"", "a", "a▁", " ", "\n\n"}[random() % 5];
    else
        vocabulary.erase(entry);
}

Json mixedFile(std::mt19937& random) {
    static const std::vector<Json> files = smallFiles();
    Json file = files[random() % files.size()];
    if (random() % 2 == 0)
        file["normalizer"] = someOf(random, normalizers, "normalizers");
    if (random() % 2 == 0) {
        Json steps = someOf(random, preTokenizers, "pretokenizers");
        if (random() % 2 == 0 && file.contains("pre_tokenizer"))
            steps["pretokenizers"].push_back(file["pre_tokenizer"]);
        file["pre_tokenizer"] = steps;
    }
    for (auto left = random() % 3; left > 0; --left)
        damage(random, file["model"]);
    return file;
}

/// Whether cutting the text into pieces keeps its count, and that of its end from `start`.
bool countsAsUncut(const Tokenizer& tokenizer, std::string_view text, std::size_t start = 0) {
    const auto uncut = [&](std::string_view part) {
        PieceTokens tokens;
        dynamic_cast<const PieceTokenizer&>(tokenizer).encodePiece(part, true, tokens, {});
        return tokens.size();
    };
    const auto index = tokenizer.index(text, {});
    return tokenizer.encode(text).size() == uncut(text) && index->length({0, text.size()}) == uncut(text) &&
           index->length({start, text.size()}) == uncut(text.substr(start));
}

} // namespace

/// Tokenizer files that are unlike any published model's.
class MixedStagesTest : public QObject {
    Q_OBJECT

private slots:
    void anyMixCountsAsTheUncutTextDoes() {
        std::mt19937 random(1);
        int read = 0;
        for (int round = 0; round < 400; ++round) {
            const std::string file = mixedFile(random).dump();
            std::shared_ptr<const Tokenizer> tokenizer;
            if (errorOf([&] { tokenizer = hf::parseTokenizer(file); }))
                continue;
            ++read;
            for (int parts = 1; parts < 20; ++parts) {
                const std::string text = randomText(random, parts);
                QVERIFY2(countsAsUncut(*tokenizer, text, codePointStart(text, random() % text.size())),
                         qPrintable(q(text) + "\n" + q(file)));
            }
        }
        QVERIFY(read > 300);
    }

    void tokensThatShareAnIdShareItsMerges() {
        Json file = unsplitFile();
        file["model"]["vocab"]["a"] = file["model"]["vocab"]["▁"];
        QCOMPARE(hf::parseTokenizer(file.dump())->count("aaa"), 2U);
    }

    void aHugeScoreIsSummedOverTheWholeWord() {
        Json file = unigramFile();
        file["model"]["vocab"] = Json::parse(R"([["<unk>", -1e30], ["▁", -2], [".", -3], ["a", -5], ["aa", -20]])");
        QVERIFY(countsAsUncut(*hf::parseTokenizer(file.dump()), "z.aaaaaaaa"));
    }

    void aSecondMarkerPrefixesWhatTheFirstMadeOfASpace() {
        Json file = unigramFile();
        file["pre_tokenizer"] = Json::parse(R"({"type": "Sequence", "pretokenizers": [{"type": "Punctuation"},
            {"type": "Metaspace", "replacement": "a"}, {"type": "Metaspace", "replacement": "▁"}]})");
        QVERIFY(countsAsUncut(*hf::parseTokenizer(file.dump()), "p. p"));
    }

    void theLongestWordIsAWholeNumber() {
        for (const Json& longest : {Json(1e30), Json(-1), Json(2.5)}) {
            Json file = wordPieceFile();
            file["model"]["max_input_chars_per_word"] = longest;
            QVERIFY(q(errorOf([&] { hf::parseTokenizer(file.dump()); }).value().cause()).contains("whole number"));
        }
    }
};

QTEST_APPLESS_MAIN(MixedStagesTest)
#include "test.moc"
