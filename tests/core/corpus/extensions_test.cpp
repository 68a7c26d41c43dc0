#include "core/include/chunkscope/extensions.h"
#include "core/platform/files.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <atomic>
#include <cmath>

using namespace chunkscope;
using test::errorOf;
using test::q;

namespace {

/// Every three bytes are a token, so tokens start inside code points, and a span's count depends on where it starts.
std::vector<std::size_t> everyThirdByte(std::string_view text) {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text.size(); at += 3)
        starts.push_back(at);
    return starts;
}

QString causeOf(const std::optional<Error>& error) {
    return error ? q(error->what()) : "no error";
}

} // namespace

class ExtensionsTest : public QObject {
    Q_OBJECT

    ExtractedText extracted_;
    std::function<std::vector<float>(const std::string&)> vectorOf_;
    std::atomic<std::size_t> embedded_ = 0;

private slots:
    void initTestCase() {
        addReader({"own", {".OWN", ".csv"}, [this](std::string_view, const Work&) { return extracted_; }});
        addTokenizer({"thirds", everyThirdByte, 2});
        const auto embed = [this](const std::vector<std::string>& texts, const Work&) {
            std::vector<std::vector<float>> vectors(texts.size());
            std::ranges::transform(texts, vectors.begin(), vectorOf_);
            embedded_ += texts.size();
            return vectors;
        };
        addEmbedder({"own-model", embed, "thirds"});
    }

    void aReaderGivesStructurePagesAndWarnings() {
        extracted_ = {"\xEF\xBB\xBF# Saws\n\nLent.\n\n# Drills\n\nNot lent.", {0, 18}, "Tools", {"A picture is lost."}};
        const Chunker chunker({{"min-size", "0"}, {"encoding", "utf-16"}});
        for (const Chunked& chunked : {chunker.chunkBytes({}, "a.Own"), chunker.chunkBytes({}, "a.csv"),
                                       Chunker({{"as", "own"}, {"min-size", "0"}}).chunkBytes({}, "a.md")}) {
            QCOMPARE(chunked.records.size(), 2U);
            const Record& second = chunked.records[1];
            QCOMPARE(q(second.section), QStringList{"Drills"});
            QVERIFY(chunked.records[0].pageEnd == 1U && second.page == 2U && second.docTitle == "Tools");
            QCOMPARE(q(chunked.warnings), QStringList{"A picture is lost."});
        }
        QCOMPARE(q(Chunker({{"as", "text"}, {"size", "9"}}).chunkBytes("Plain.", "a.own").text), "Plain.");
    }

    void whatAReaderGetsWrongIsAnErrorAboutTheFile() {
        for (const ExtractedText& wrong : std::vector<ExtractedText>{
                 {"Caf\xE9"}, {std::string("a\0b", 3)}, {"Saws.", {1}}, {"Saws.", {0, 3, 2}}, {"Saws.", {0, 6}}}) {
            extracted_ = wrong;
            QVERIFY(
                causeOf(errorOf([] { Chunker().chunkBytes({}, "a.own"); })).startsWith("a.own: The reader \"own\""));
        }
    }

    void everyStrategyKeepsToTheSizeThatATokenizerCounts() {
        const std::string text =
            readFile(test::sourceFile("resources/samples/handbook.md")) + "\n\nCafé 火车八点开。🪚🪚🪚 Поезд уходит.";
        for (const Choice& strategy : findOption("strategy").choices) {
            const Chunker chunker({{"tokenizer", "thirds"}, {"size", "40"}, {"strategy", std::string(strategy.name)}});
            const Chunked chunked = chunker.chunkBytes(text, "a.md");
            QVERIFY(chunked.records.size() > 20 && chunked.records.back().text.ends_with("уходит."));
            for (const Record& record : chunked.records) {
                QCOMPARE(record.tokenCount, everyThirdByte(record.context + record.text).size() + 2);
                // LangChain's splitter, which `recursive` follows, adds up the lengths of pieces.
                QVERIFY(record.tokenCount <= 40 || strategy.name == "recursive");
            }
        }
    }

    void wrongOffsetsOfATokenizerAreAnError() {
        addTokenizer({"past-the-end", [](std::string_view text) { return std::vector{text.size()}; }});
        const Chunker chunker({{"tokenizer", "past-the-end"}, {"size", "9"}});
        QVERIFY(causeOf(errorOf([&] { chunker.chunkBytes("Saws.", "a.txt"); })).contains("wrong offsets"));
    }

    void anEmbedderGivesVectorsAndBringsItsTokenizer() {
        vectorOf_ = [](const std::string& text) { return std::vector{static_cast<float>(text.size()), 2.0F}; };
        const Chunker chunker({{"embedding-model", "own-model"}, {"passage-prefix", "p: "}});
        for (int call = 0; call < 2; ++call) {
            const Record record = chunker.chunkBytes("Saws.", "a.txt", {.vectors = true}).records.at(0);
            QCOMPARE(record.embedding, (std::vector{8.0F, 2.0F}));
            QVERIFY(record.tokenCount == 4 && !record.id.empty());
        }
        QCOMPARE(embedded_.load(), 1U);
        QVERIFY(chunker.chunkBytes("Drills.", "a.txt").records.at(0).embedding.empty());
    }

    void topicCutsWhereTheEmbedderSeesAChange() {
        const Chunker chunker({{"embedding-model", "own-model"},
                               {"strategy", "topic"},
                               {"unit", "words"},
                               {"size", "100"},
                               {"overlap", "0"}});
        for (const int change : {16, 22}) {
            vectorOf_ = [change](const std::string& text) {
                return q(text).section(' ', 1, 1).toInt() < change ? std::vector{1.0F, 0.0F} : std::vector{0.0F, 1.0F};
            };
            std::string text;
            for (int i = 0; i < 38; ++i)
                text += "Line " + std::to_string(i) + " of " + std::to_string(change) + "s. ";
            QVERIFY(chunker.chunkBytes(text, "a.txt").records.at(1).text.starts_with("Line " + std::to_string(change)));
        }
    }

    void wrongVectorsAreAnError() {
        const Chunker chunker({{"embedding-model", "own-model"}, {"size", "9"}});
        for (const std::vector<float>& wrong : {std::vector<float>(), {1, 2, 3}, {1, std::nanf("")}}) {
            vectorOf_ = [&](const std::string&) { return wrong; };
            const auto error = errorOf([&] { chunker.chunkBytes("Rakes.", "a.txt", {.vectors = true}); });
            QVERIFY(causeOf(error).contains("wrong vectors"));
        }
    }

    void takenNamesAndMissingPartsAreRefused() {
        const auto embed = [](const std::vector<std::string>&, const Work&) {
            return std::vector<std::vector<float>>();
        };
        const auto read = [](std::string_view, const Work&) { return ExtractedText(); };
        for (const std::string name : {"thirds", "own-model", "o200k_base", "estimate-words"}) {
            QVERIFY(causeOf(errorOf([&] { addTokenizer({name, everyThirdByte}); })).contains("is taken"));
            QVERIFY(causeOf(errorOf([&] { addEmbedder({name, embed}); })).contains("is taken"));
        }
        QVERIFY(causeOf(errorOf([&] { addEmbedder({"e5-small-v2", embed}); })).contains("is taken"));
        QVERIFY(causeOf(errorOf([&] { addReader({"own", {}, read}); })).contains("is taken"));
        QVERIFY(causeOf(errorOf([&] { addReader({"other", {"faq"}, read}); })).contains("not a file's ending"));
        QVERIFY(causeOf(errorOf([&] { addTokenizer({"idle"}); })).contains("needs a name and a function"));
    }
};

QTEST_GUILESS_MAIN(ExtensionsTest)
#include "test.moc"
