#include "core/corpus/folder.h"
#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

#include <nlohmann/json.hpp>

#include <sstream>

using namespace chunkscope;
using nlohmann::json;
using test::chunked;
using test::errorOf;
using test::q;

namespace {

const std::string page = "# Depot\n\nWe  lend tools.\r\n\r\n## Fees\n\nSaws cost two.";

QString firstId(const Settings& settings) {
    return q(Records(chunked(page, settings)).at(0).id);
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeRerunsOnlyTheStagesAfterIt() {
        Pipeline pipeline(Source{"page.md", page});
        const Result first = pipeline.run({});
        QCOMPARE(pipeline.run(withSettings({}, {{"window", "4096"}})).set, first.set);

        const Result resized = pipeline.run(withSettings({}, {{"size", "4"}}));
        QCOMPARE(resized.measured, first.measured);
        QVERIFY(resized.set != first.set);

        const Result uncleaned = pipeline.run(withSettings({}, {{"clean", "none"}}));
        QCOMPARE(uncleaned.extracted, first.extracted);
        QCOMPARE(q(uncleaned.text()), q(page));
    }

    void aCancelledRunLeavesThePipelineSound() {
        Pipeline pipeline(Source{"page.md", page});
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, pipeline.run({}, {stop.get_token()}));
        QVERIFY(*pipeline.run({}).set == *chunked(page, {}).set);
    }

    void emptyIsNeitherReadyNorFailed() {
        QVERIFY(chunked(" \n\t", {}).emptyReason());
        QVERIFY(!chunked("a", {}).emptyReason());
    }

    void theBudgetIsTheWindowLessPromptAndReserve() {
        const Budget budget = computeBudget({}, 200, 20'000, {500, 3000, 2500, 2000, 100, 100});
        QCOMPARE(budget.available, 6992U);
        QVERIFY(!budget.documentFits);
        QCOMPARE(budget.chunksNeeded, 3U);
        QCOMPARE(budget.chunksAtOnce, 2U);
        QCOMPARE(budget.topKTokens, 8100U);
        QVERIFY(!budget.topKFit);
        QCOMPARE(computeBudget({.window = 1000}, 200, 1, {1}).available, 0U);
    }

    void aPastedSystemPromptIsCounted() {
        QCOMPARE(chunked(page, {{"system-prompt", "Answer in one line."}}).budget.system, 5U);
    }

    void aRecordLeadsBackToTheExtractedText() {
        const Record record = Records(chunked(page, {{"min-size", "0"}})).at(1);
        QCOMPARE(q(record.text), "## Fees\n\nSaws cost two.");
        QCOMPARE(record.charStart, 25U);
        QCOMPARE(record.sourceStart, page.find("## Fees"));
        QCOMPARE(record.sourceEnd, page.size());
        QCOMPARE(q(record.section), QStringList({"Depot", "Fees"}));
        QCOMPARE(q(record.docTitle), "Depot");
    }

    void wordWindowsHaveTheirPublishedIds() {
        std::istringstream lines(readFile(test::dataFile("word_windows.jsonl")));
        for (std::string line; std::getline(lines, line);) {
            const json known = json::parse(line);
            const Settings settings{{"strategy", "window"},
                                    {"unit", "words"},
                                    {"clean", "minimal"},
                                    {"size", known["size"].dump()},
                                    {"overlap", known["overlap"].dump()}};
            const Records records(chunked(known["input"], settings, "a.txt"), {known["doc_id"]});
            QCOMPARE(records.size(), known["chunks"].size());
            for (std::size_t i = 0; i < records.size(); ++i) {
                const json record = json::parse(jsonLine(records.at(i)));
                for (const auto& [field, value] : known["chunks"][i].items())
                    QCOMPARE(q(record[field].dump()), q(value.dump()));
            }
        }
    }

    void onlyOptionsThatShapeChunksEnterTheirIds() {
        QCOMPARE(firstId({{"overlap", "51"}, {"window", "99"}, {"keep-separator", "end"}}), firstId({}));
        QVERIFY(firstId({{"size", "513"}}) != firstId({}));
        QVERIFY(firstId({{"tokenizer", "o200k_base"}}) != firstId({}));
    }

    void aRecipeOfFormat1OpensWhole() {
        const auto file = test::dataFile("recipe-format-1.json");
        const json saved = json::parse(recipeToJson(loadRecipe(file)));
        const json sample = json::parse(readFile(file));
        for (const auto& [name, value] : sample.items())
            QCOMPARE(q(saved[name].dump()), q(value.dump()));
    }

    void aRecipeNeverHoldsThePassword() {
        const Recipe recipe = withSettings({}, {{"password", "sesame"}, {"mask-names", R"(["Oak"])"}});
        QVERIFY(!q(recipeToJson(recipe)).contains("sesame"));
        QVERIFY(errorOf([] { withSettings({}, {{"endpoint", "http://me:sesame@localhost/v1"}}); }));
        QVERIFY(errorOf([] { withSettings({}, {{"endpoint", "http://localhost/v1?API-Key=sesame"}}); }));
        QVERIFY(!errorOf([] { withSettings({}, {{"endpoint", "http://localhost/@me/v1?api-version=1"}}); }));
        QVERIFY(!q(publicRecipeJson(recipe)).contains("Oak"));
    }

    void aRecipeOpensAsEditorsSaveIt() {
        QCOMPARE(recipeFromJson("\xEF\xBB\xBF{\r\n\"format\": 1,\r\n\"size\": 256\r\n}\r\n").chunk.size, 256U);
    }

    void aWrongRecipeGetsItsCause_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut short") << R"({"format": 1, )" << "line 1";
        QTest::newRow("no format") << "{}" << "format";
        QTest::newRow("newer") << R"({"format": 2})" << "newer Chunkscope";
        QTest::newRow("unknown option") << R"({"format": 1, "sise": 3})" << "sise";
        QTest::newRow("out of range") << R"({"format": 1, "size": 0})" << "size";
        QTest::newRow("contradiction") << R"({"format": 1, "size": 5, "overlap": 5})" << "overlap";
    }

    void aWrongRecipeGetsItsCause() {
        QFETCH(QString, recipe);
        QFETCH(QString, cause);
        const test::Scratch folder;
        const auto error = errorOf([&] { loadRecipe(folder.write("mine.json", recipe.toStdString())); });
        QVERIFY(error && error->code() == ErrorCode::Option);
        QVERIFY2(q(error->what()).contains("mine.json") && q(error->what()).contains(cause), error->what());
    }

    void aFolderIsWalkedInOrderAndOnce() {
        const test::Scratch folder;
        for (const char* name : {"b.txt", "a/z.md", ".hidden/c.txt", "drafts/d.txt"})
            folder.write(name, "text");
        std::filesystem::create_directory_symlink(folder.path(), folder.path() / "a/loop");
        QStringList ids;
        for (const FolderEntry& entry : filesIn(folder.path(), {.exclude = {"drafts"}}))
            ids << q(entry.docId);
        QCOMPARE(ids, QStringList({"a/z.md", "b.txt"}));
    }
};

QTEST_APPLESS_MAIN(PipelineTest)
#include "test.moc"
