#include "tests/app/batch_corpus.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/runs.h"
#include "tests/support/tiny_model.h"

#include <atomic>
#include <cstring>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// The rows of vectors.npy, by the shape that the manifest gives.
std::vector<Embedding> vectorsIn(const Corpus& corpus) {
    const std::string file = readFile(corpus.current / "vectors.npy");
    const std::size_t dimensions = corpus.manifest()["vectors"]["dimensions"];
    std::vector<Embedding> rows;
    for (std::size_t at = file.find('\n') + 1; at < file.size(); at += dimensions * sizeof(float))
        std::memcpy(rows.emplace_back(dimensions).data(), &file[at], dimensions * sizeof(float));
    return rows;
}

std::vector<Embedding> computedFor(const Corpus& corpus, const Recipe& recipe) {
    std::vector<std::string> contents;
    for (const Json& record : recordsIn(corpus.current))
        contents.push_back(record["context"].get<std::string>() + record["text"].get<std::string>());
    return embedForExport(*Models().embedder(recipe), recipe.embedder, contents);
}

QString embeddedAndReused(const BatchTotals& totals) {
    const VectorTotals vectors = totals.vectors.value_or(VectorTotals());
    return QString("%1 %2").arg(vectors.embedded).arg(vectors.reused);
}

} // namespace

class BatchVectorsTest : public QObject {
    Q_OBJECT

    Scratch models_;
    const std::string model_ = writeTinyModel(models_.path() / "model", {.words = notice, .passagePrefix = "tool: "});
    const Recipe recipe_ = byParagraph({{"embedding-model", model_}, {"cache", "off"}});

private slots:
    void computesOnlyWhatIsNewAndKeepsTheOrderOfTheRecords() {
        Corpus corpus;
        corpus.options.vectors = true;
        std::string many;
        for (int i = 0; i < 600; ++i)
            many += "# Tool " + std::to_string(i) + "\n\nIt is lent.\n\n";
        corpus.write("b.md", many);
        const Recipe recipe = withSettings(recipe_, {{"strategy", "structure"}, {"min-size", "0"}});
        QCOMPARE(embeddedAndReused(corpus.run(recipe)), "600 0");
        corpus.write("b.md", "# Desk\n\nIt is open.\n\n" + many);
        corpus.write("a.md", "# Tool 7\n\nIt is lent.");
        QCOMPARE(embeddedAndReused(corpus.run(recipe)), "1 601");
        QVERIFY(vectorsIn(corpus) == computedFor(corpus, recipe));
        QVERIFY(corpus.manifest()["vectors"]["sha256"] == Models().embedder(recipe)->identity());
    }

    void reusesNothingOfAnotherModelPrefixOrLimit() {
        Corpus corpus{{"a.txt", notice}};
        corpus.options.vectors = true;
        const std::string other = writeTinyModel(models_.path() / "other", {.words = notice, .seed = 2});
        for (const Settings& change :
             {Settings(), {{"passage-prefix", "desk: "}}, {{"input-limit", "8"}}, {{"embedding-model", other}}}) {
            const Recipe recipe = withSettings(recipe_, change);
            QCOMPARE(embeddedAndReused(corpus.run(recipe)), "1 0");
            QVERIFY(vectorsIn(corpus) == computedFor(corpus, recipe));
            QCOMPARE(embeddedAndReused(corpus.run(withSettings(recipe, {{"query-prefix", "ask: "}}))), "0 1");
        }
        corpus.options.redo = true;
        QCOMPARE(embeddedAndReused(corpus.run(withSettings(recipe_, {{"embedding-model", other}}))), "1 0");
    }

    void computesAgainWhatWasDamaged() {
        Corpus corpus{{"a.txt", "Saws."}, {"b.txt", "Drills."}};
        corpus.options.vectors = true;
        corpus.run(recipe_);
        std::string file = readFile(corpus.current / "vectors.npy");
        ++file.back();
        writeFile(corpus.current / "vectors.npy", file);
        QCOMPARE(embeddedAndReused(corpus.run(recipe_)), "1 1");
        QVERIFY(vectorsIn(corpus) == computedFor(corpus, recipe_));
    }

    void aRunWithoutVectorsSaysSoAndLosesNone() {
        Corpus corpus{{"a.txt", "Saws."}};
        corpus.options.vectors = true;
        corpus.run(recipe_);
        corpus.options.vectors = false;
        QVERIFY(q(summaryOf(corpus.run(recipe_))).contains("The last run stored vectors"));
        QVERIFY(corpus.manifest()["vectors"].is_null() && !fs::exists(corpus.current / "vectors.npy"));
        corpus.options.vectors = true;
        QCOMPARE(embeddedAndReused(corpus.run(recipe_)), "0 1");
    }

    void addsVectorsToAFolderOfFormat1AndToAnEmptyOne() {
        Corpus corpus;
        corpus.options.vectors = true;
        fs::copy(dataFile("batch-format-1"), corpus.out, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
        corpus.write("a.txt", "Saws.");
        QCOMPARE(embeddedAndReused(corpus.run(recipe_)), "1 0");
        fs::remove(corpus.in / "a.txt");
        QCOMPARE(embeddedAndReused(corpus.run(recipe_)), "0 0");
        QVERIFY(q(readFile(corpus.current / "vectors.npy")).contains("(0, 0)"));
    }

    void anEndpointGetsOnlyNewTextAndOnlyWithConsent() {
        const Corpus corpus{{"a.txt", "Saws."}};
        std::atomic<bool> isDown = false;
        const MockServer server([&](const MockServer::Request& request) {
            return isDown ? MockServer::Reply{401} : answerAsModel(request);
        });
        QCOMPARE(runCli(corpus.command({"--vectors"})).status, 2);
        const auto recipe = corpus.scratch.write("recipe.json", Json{{"format", 1}, {"endpoint", server.url()}}.dump());
        QVERIFY(runCli(corpus.command({"--vectors", "--recipe", q(recipe.string())})).err.contains("consent"));
        QVERIFY(server.requests().empty() && !fs::exists(corpus.out));

        const QStringList command = corpus.command({"--vectors", "--endpoint", q(server.url()), "--cache", "off"});
        QCOMPARE(runCli(command).status, 0);
        corpus.write("b.txt", "Drills.");
        QVERIFY(runCli(command).err.contains("Vectors: 1 new, 1 reused."));
        const QStringList sent = q(embeddedTexts(server));
        QVERIFY(sent.count("Saws.") == 1 && sent.count("Drills.") == 1);

        isDown = true;
        corpus.write("c.txt", "Rakes.");
        QCOMPARE(runCli(command).status, 1);
        QVERIFY(isWhole(corpus.current) && vectorsIn(corpus).size() == 2);
    }
};

int main(int argc, char** argv) {
    serveBatchIfAsked(argc, argv);
    const QCoreApplication application(argc, argv);
    BatchVectorsTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
