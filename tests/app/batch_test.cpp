#include "core/corpus/project/project.h"
#include "core/export/records.h"
#include "core/review/corrections.h"
#include "core/review/manual_cuts.h"
#include "core/review/reviewed.h"
#include "tests/app/batch_corpus.h"
#include "tests/support/mock_server.h"
#include "tests/support/runs.h"
#include "tests/support/tiny_model.h"

#include <QScopeGuard>

using namespace chunkscope;
using namespace chunkscope::test;

class BatchTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("SOURCE_DATE_EPOCH", "0"); }

    void givesTheRecordsOfChunkInOneOrderOnAnyNumberOfJobs() {
        Corpus corpus;
        std::string expected;
        for (const std::string name : {"C.md", "a.md", "a/z.md", "b.md", "é.md"}) {
            const std::string text = "# " + name + "\n\n" + joined(std::vector<std::string>(90, name), " ");
            corpus.write(name, text);
            writeJsonLines(Pipeline(loadSource(corpus.in / name)).run(byParagraph()), {name},
                           [&](std::string_view line) { expected += line; });
        }
        for (const std::size_t jobs : {1, 4}) {
            corpus.options = {.jobs = jobs, .redo = true};
            QCOMPARE(corpus.run().reused, 0U);
            QCOMPARE(q(corpus.chunks()), q(expected));
            QVERIFY(isWhole(corpus.current));
        }
    }

    void listsEveryFileAndNoText() {
        const Corpus corpus{{"a.txt", "Write to pat@depot.example about Quillon."},
                            {"blank.txt", " \n"},
                            {"bad.txt", "Saws \xff"},
                            {"film.mp4", std::string(2 << 20, '\0')},
                            {"work.chunkscope", "{}"}};
        fs::create_symlink("nowhere", corpus.in / "broken.txt");
        const Finished run = runCli(
            corpus.command({"--clean", "standard,pii", "--mask-names", R"(["Quillon"])", "--max-file-mib", "1"}));
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.contains("bad.txt: failed: ") && run.err.contains("2 failed"), qPrintable(run.err));
        const Json manifest = corpus.manifest();
        Json statuses;
        for (const Json& document : manifest["documents"]) {
            statuses[document["doc_id"].get<std::string>()] = document["status"];
            QCOMPARE(document["reason"].is_null(), document["status"] == "ready");
        }
        COMPARE_JSON(statuses, R"({"a.txt": "ready", "bad.txt": "failed", "blank.txt": "empty",
            "broken.txt": "failed", "film.mp4": "unsupported", "work.chunkscope": "unsupported"})");
        COMPARE_JSON(corpus.entry("a.txt")["masked"], R"({"email": 1, "person": 1})");
        QVERIFY(corpus.entry("bad.txt")["raw_sha256"] == sha256("Saws \xff"));
        QCOMPARE(manifest["tokenizer"]["sha256"].get<std::string>().size(), 64U);
        QVERIFY(!q(manifest.dump()).contains("Write to"));
        for (const auto& file : fs::recursive_directory_iterator(corpus.out))
            if (file.is_regular_file())
                QVERIFY2(!q(readFile(file)).contains("Quillon") && !q(readFile(file)).contains("pat@"),
                         file.path().c_str());
    }

    void followsPatternsAndSurvivesLoopsAndItsOwnOutput() {
        Corpus corpus{{"a.md", "Saws."}, {"b.txt", "Drills."}, {"sub/c.md", "Files."}, {"drafts/d.md", "Rakes."}};
        corpus.out = corpus.in / "sub/out";
        corpus.current = corpus.out / "current";
        fs::create_directory_symlink("..", corpus.in / "sub/up");
        fs::create_symlink("knot.png", corpus.in / "knot.png");
        for (int round = 0; round < 2; ++round) {
            const QStringList patterns{"--include", "*.md", "--include", "*.txt", "--exclude", "drafts"};
            QCOMPARE(runCli(corpus.command(patterns)).status, 0);
            COMPARE_JSON(corpus.column("doc_id"), R"(["a.md", "b.txt", "sub/c.md"])");
        }
        QCOMPARE(runCli(corpus.command()).status, 1);
        QVERIFY(corpus.entry("knot.png")["status"] == "failed");
        QCOMPARE(runCli(corpus.command({"--include", "*.pdf"})).status, 3);
        QCOMPARE(filesIn(corpus.in).size(), 5U);
        corpus.out = corpus.in;
        QCOMPARE(runCli(corpus.command()).status, 2);
    }

    void reusesOnlyWhatNothingHasChanged() {
        Corpus corpus{{"a.txt", "Saws."}, {"b.txt", "Drills."}};
        QCOMPARE(corpus.run().reused, 0U);
        const std::string first = corpus.chunks();
        qputenv("SOURCE_DATE_EPOCH", "86400");
        QCOMPARE(corpus.run().reused, 2U);
        QCOMPARE(corpus.run(byParagraph({{"price", "2"}, {"top-k", "9"}})).reused, 2U);
        qputenv("SOURCE_DATE_EPOCH", "0");
        QCOMPARE(corpus.chunks(), first);

        const auto time = fs::last_write_time(corpus.in / "a.txt");
        corpus.write("a.txt", "Axes.");
        fs::last_write_time(corpus.in / "a.txt", time);
        QCOMPARE(corpus.run().reused, 1U);
        corpus.options.metadata["b.txt"]["access"] = "staff";
        QCOMPARE(corpus.run().reused, 1U);
        COMPARE_JSON(corpus.column("metadata"), R"([{}, {"access": "staff"}])");

        Settings changes;
        for (const auto& change : Settings{{"size", "30"},
                                           {"clean", "minimal"},
                                           {"tokenizer", "o200k_base"},
                                           {"input-limit", "1"},
                                           {"encoding", "latin1"}}) {
            changes.push_back(change);
            QVERIFY2(corpus.run(byParagraph(changes)).reused == 0, change.first.c_str());
        }
    }

    void readsAgainForAnotherTokenizerFileOrWordList() {
        const Corpus corpus{{"a.txt", "The ladder is in the work-\nshop, and the saw is on the shelf beside it."}};
        const auto saveTokenizer = [&](const std::string& word) {
            return corpus.scratch.write("tokenizer.json", R"({"pre_tokenizer": {"type": "Whitespace"}, "model": {
                "type": "WordPiece", "unk_token": "?", "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 100, "vocab": {"?": 0, ")" +
                                                              word + R"(": 1}}})");
        };
        const QStringList command = corpus.command({"--language", "en", "--tokenizer", q(saveTokenizer("a").string())});
        const auto reused = [&] { return runCli(command).status == 0 && corpus.entry("a.txt")["reused"] == true; };
        corpus.scratch.write("lists/en_US.aff", "SET UTF-8\n");
        corpus.scratch.write("lists/en_US.dic", "2\nwork\nshop\n");
        qputenv("DICPATH", (corpus.scratch.path() / "lists").c_str());
        const auto restore = qScopeGuard([] { qunsetenv("DICPATH"); });

        QVERIFY(!reused() && reused());
        saveTokenizer("ladder");
        QVERIFY(!reused() && reused());
        corpus.scratch.write("lists/en_US.dic", "1\nworkshop\n");
        QVERIFY(!reused() && reused());
        QVERIFY(corpus.manifest()["word_lists"]["en"] == sha256("SET UTF-8\n1\nworkshop\n"));
    }

    void readsAgainWhatWasTamperedWith() {
        const Corpus corpus{{"a.txt", "Saws."}, {"b.txt", "Drills."}, {"c.txt", "Rakes."}};
        corpus.run();
        const std::string first = corpus.chunks();
        writeFile(corpus.current / "chunks.jsonl", std::string(first).replace(first.find("Saws"), 4, "Paws"));
        fs::remove(corpus.current / "texts" / (sha256("Drills.") + ".txt"));
        QCOMPARE(corpus.run().reused, 1U);
        writeFile(corpus.current / "reuse/index.tsv", "\"a.txt\"\t{\"status\": 0}\nrubbish\n");
        QCOMPARE(corpus.run().reused, 0U);
        QCOMPARE(corpus.chunks(), first);
        QVERIFY(isWhole(corpus.current));
    }

    void keepsEarlierChunksUntilTheMaskingChanges() {
        Corpus corpus{{"a.txt", "Saws."}, {"b.txt", "Drills."}, {"gone.txt", "Rakes."}};
        corpus.run();
        fs::remove(corpus.in / "gone.txt");
        corpus.write("a.txt", "Saws \xff");
        corpus.write("b.txt", "\n");
        for (const std::size_t withdrawn : {1, 0}) {
            const BatchTotals totals = corpus.run(byParagraph({{"size", "30"}}));
            QCOMPARE(totals.withdrawn, withdrawn);
            QVERIFY(totals.kept == 2 && totals.failed == 1 && totals.empty == 1 && isWhole(corpus.current));
            COMPARE_JSON(corpus.column("text"), R"(["Saws.", "Drills."])");
            COMPARE_JSON(corpus.entry("a.txt")["kept"]["recipe"]["size"], "40");
            QCOMPARE(entriesIn(corpus.current / "texts"), 2);
        }
        corpus.options.metadata["a.txt"]["access"] = "staff";
        corpus.run();
        COMPARE_JSON(corpus.column("metadata"), R"([{"access": "staff"}, {}])");
        corpus.options.metadata.clear();
        corpus.write("a.txt", "Saws.");
        corpus.run();
        COMPARE_JSON(corpus.column("metadata"), "[{}, {}]");

        QVERIFY(corpus.run(byParagraph({{"clean", "standard,pii"}})).maskingChanged);
        COMPARE_JSON(corpus.column("text"), R"(["Saws."])");
        QVERIFY(q(corpus.entry("b.txt")["warnings"].dump()).contains("masking rules"));
        corpus.write("a.txt", "");
        QCOMPARE(corpus.run(byParagraph({{"clean", "standard,pii"}, {"mask-names", R"(["Saws"])"}})).chunks, 0U);
    }

    void aFolderThatCannotBeReachedIsNotWithdrawn() {
        const Corpus corpus;
        corpus.scratch.write("share/a.txt", "Saws.");
        fs::create_directory_symlink("../share", corpus.in / "share");
        corpus.run();
        fs::remove_all(corpus.scratch.path() / "share");
        QCOMPARE(corpus.run().kept, 1U);
        COMPARE_JSON(corpus.column("doc_id"), R"(["share/a.txt"])");
    }

    void findsRepeatsAcrossDocumentsAndBringsThemBack() {
        const Corpus corpus{{"a.txt", notice}, {"b.txt", notice}, {"c.txt", "Please: " + notice}};
        QCOMPARE(corpus.run().duplicates, 1U);
        COMPARE_JSON(corpus.column("findings"), R"([[], ["duplicate"], []])");
        COMPARE_JSON(corpus.entry("b.txt")["repeats"], R"({"a.txt": 1})");
        corpus.run(byParagraph({{"dedupe", "exact"}}));
        COMPARE_JSON(corpus.column("doc_id"), R"(["a.txt", "c.txt"])");
        const Recipe near = byParagraph({{"dedupe", "near"}});
        QCOMPARE(corpus.run(near).dropped, 2U);
        fs::remove(corpus.in / "a.txt");
        QCOMPARE(corpus.run(near).reused, 2U);
        COMPARE_JSON(corpus.column("doc_id"), R"(["b.txt"])");
        COMPARE_JSON(corpus.column("findings"), "[[]]");
    }

    void appliesAProject() {
        const Corpus corpus{{"a.txt", notice + "\n\nSaws are lent for a week. Drills need a deposit."},
                            {"b.txt", "Caf\xe9."}};
        Project project = projectOf(corpus.in, byParagraph());
        project.documents[1].options = {.encoding = "latin1", .metadata = {{"access", "all"}, {"shelf", "2"}}};
        const fs::path file = corpus.in / "work.chunkscope";
        const auto run = [&](const QStringList& more = {}) {
            saveProject(project, file);
            return runCli(QStringList{"batch", q(file.string()), "-o", q(corpus.out.string())} + more).status;
        };
        QCOMPARE(run(), 0);

        ProjectDocument& document = project.documents[0];
        const Result result = runDocument(project, document);
        judge(document.review, result, 0, "editor", Judgement::Exclude, "boilerplate");
        document.review.cuts.push_back(splitAt(result, result.text().find("Drills")).value());
        corpus.write("new.txt", "Rakes.");
        QCOMPARE(run(), 0);
        COMPARE_JSON(corpus.column("text"),
                     R"(["Saws are lent for a week.", "Drills need a deposit.", "Café.", "Rakes."])");
        QVERIFY(corpus.column("policy")[0] == "manual-v1" && corpus.entry("a.txt")["excluded"] == 1);
        QVERIFY(corpus.entry("a.txt")["reused"] == false && corpus.entry("b.txt")["reused"] == true);

        fs::remove(corpus.in / "a.txt");
        const fs::path table = corpus.scratch.write("meta.csv", "doc_id,access\nb.txt,staff\n");
        QCOMPARE(run({"--meta-file", q(table.string())}), 0);
        COMPARE_JSON(corpus.column("metadata"), R"([{"access": "staff", "shelf": "2"}, {}])");
    }

    void readsMetadataAsSpreadsheetsSaveIt() {
        const Corpus corpus{{"a.txt", "Saws."}};
        const auto load = [&](const std::string& csv) { return loadMetadataFile(corpus.scratch.write("m.csv", csv)); };
        const MetadataTable expected{{"sub/a.txt", {{"access", "a, b"}}}};
        for (const char* csv : {"doc_id,access,type\nsub/a.txt,\"a, b\",\n",
                                "\xEF\xBB\xBF"
                                "access;Doc ID;\r\na, b;sub\\a.txt;\r\n;;\r\n",
                                "Access list\t\n\t\ndoc_id\taccess\n./sub/a.txt\ta, b"})
            QVERIFY2(load(csv) == expected, csv);
        for (const auto& fault : Settings{{"file,access\na,b\n", "No column"},
                                          {"doc_id,k\na,1\na,2\n", "Line 3"},
                                          {"doc_id,k,k\n", "twice"},
                                          {"doc_id,k\na,1\nb,2\nc,3,4\n", "column 3"},
                                          {"doc_id,k\n,1\n", "no doc_id"},
                                          {"doc_id,k\na,caf\xe9\n", "CSV UTF-8"}})
            QVERIFY2(q(errorOf([&] { load(fault.first); }).value().what()).contains(q(fault.second)),
                     fault.first.c_str());
        const fs::path stray = corpus.scratch.write("m.csv", "doc_id,k\nA.txt,1\n");
        QVERIFY(runCli(corpus.command({"--meta-file", q(stray.string())})).err.contains("doc_id \"A.txt\""));
    }

    void rollsBackAndForth() {
        const Corpus corpus{{"a.txt", "Saws."}};
        const QStringList rollback{"rollback", q(corpus.out.string())};
        corpus.run();
        QCOMPARE(runCli(rollback).status, 1);
        corpus.write("a.txt", "Axes.");
        corpus.run();
        for (const char* text : {"Saws.", "Axes.", "Saws."}) {
            QCOMPARE(runCli(rollback).status, 0);
            QVERIFY(corpus.column("text")[0] == text);
        }
        QCOMPARE(corpus.run().reused, 0U);
        QVERIFY(recordsIn(corpus.out / "previous")[0]["text"] == "Saws.");
    }

    void leavesAloneWhatIsNotItsOwn() {
        for (const std::string folder : {"current", "generations/1"}) {
            const Corpus corpus{{"a.txt", "Saws."}};
            const fs::path own = corpus.scratch.write("out/" + folder + "/notes.txt", "mine");
            QVERIFY(errorOf([&] { corpus.run(); }) && fs::exists(own));
        }
        const Corpus corpus{{"a.txt", "Saws."}};
        corpus.run();
        writeFile(corpus.current / "manifest.json", R"({"documents": [{"format": 1}], "format": 2})");
        QVERIFY(q(errorOf([&] { corpus.run(); }).value().cause()).contains("format 2"));
    }

    /// The sample is from version 0.0.1, so its documents are read again, or kept where that fails.
    void correctionsAreSavedAndAppliedByEveryCommand() {
        const Corpus corpus{
            {"a.md", "# Tools\n\nSaws are lnet by the week.\n\nDrills\n\nAsk first.\n\n# References\n\nNone."}};
        Project project = projectOf(corpus.in, withSettings({}, {{"clean", "standard,pii"}}));
        const Result result = runDocument(project, project.documents[0]);
        const auto spanOf = [&](std::string_view words) {
            return Span{result.text().find(words), result.text().find(words) + words.size()};
        };
        project.documents[0].review.corrections = {
            replacePassage(result, spanOf("lnet"), "lent to pat@depot.example").value(),
            setHeading(result, spanOf("Drills"), 2).value(), leaveOutSection(result, spanOf("None").start).value()};
        const std::string expected = runDocument(project, project.documents[0]).text();
        QVERIFY2(q(expected).contains("lent to") && q(expected).contains("## Drills") && !q(expected).contains("None"),
                 expected.c_str());
        const fs::path file = corpus.scratch.path() / "kb.chunkscope";
        saveProject(project, file);
        QVERIFY(!q(readFile(file)).contains("pat@"));
        QCOMPARE(runCli({"clean", q(file.string()), "--doc-id", "a.md"}).out, q(expected));
        QCOMPARE(runCli({"batch", q(file.string()), "-o", q(corpus.out.string())}).status, 0);
        QVERIFY(corpus.entry("a.md")["text_sha256"] == sha256(expected));
    }

    void problemsAreInTheManifestAndFailTheReportUntilAccepted() {
        const Corpus corpus{{"a.txt", notice + " Thanks."}, {"b.txt", notice + " Cheers."}};
        for (const std::size_t reused : {0, 2}) {
            const BatchTotals totals = corpus.run();
            QVERIFY(totals.reused == reused && totals.withProblems == 1 && corpus.entry("a.txt")["problems"].empty());
            QVERIFY(corpus.entry("b.txt")["problems"][0]["name"] == "near-copy");
        }
        const Finished run = runCli({"report", q(corpus.in.string()), "--fail-on", "garbled,near-copy"});
        QVERIFY2(run.status == 1 && run.err == "--fail-on met near-copy in 1 document.\n", qPrintable(run.err));
        QVERIFY(run.out.contains("needs a look\n  b.txt: Nearly the same as a.txt"));

        Project project = projectOf(corpus.in, byParagraph());
        project.documents[1].acceptedProblems = {"near-copy"};
        const fs::path file = corpus.scratch.path() / "kb.chunkscope";
        saveProject(project, file);
        QCOMPARE(runCli({"report", q(file.string()), "--fail-on", "near-copy"}).status, 0);
        QCOMPARE(runCli({"batch", q(file.string()), "-o", q(corpus.out.string())}).status, 0);
        QVERIFY(corpus.entry("b.txt")["problems"].empty() && corpus.entry("b.txt")["reused"] == true);
    }

    void modelsAreNamedByTheirHashesWhichDecideWhatIsReused() {
        Corpus corpus{{"a.txt", notice + " Then ask Zorvane about it. " + notice}};
        const fs::path folder = corpus.scratch.path();
        const TinyModel finder{.task = TinyModel::Task::Names, .words = notice, .names = {"Zorvane"}};
        const Recipe recipe = byParagraph({{"strategy", "topic"},
                                           {"parent-size", "80"},
                                           {"clean", "standard,pii"},
                                           {"embedding-model", writeTinyModel(folder / "embedder", {.words = notice})},
                                           {"name-model", writeTinyModel(folder / "names", finder)}});
        corpus.options.metadata["a.txt"]["shelf"] = "}\"";
        QCOMPARE(corpus.run(recipe).ready, 1U);
        const auto models = std::make_shared<const Models>();
        std::string expected;
        writeJsonLines(Pipeline(loadSource(corpus.in / "a.txt"), {models}).run(recipe),
                       {{}, corpus.options.metadata["a.txt"]}, [&](std::string_view line) { expected += line; });
        QCOMPARE(q(corpus.chunks()), q(expected));
        QVERIFY(!q(expected).contains("Zorvane") && corpus.column("parent")[0].is_object());
        const Json named = corpus.manifest()["models"];
        QVERIFY(named["embedding-model"]["sha256"] == models->embedder(recipe)->identity());
        QVERIFY(named["name-model"]["sha256"] == models->nameFinder(recipe)->identity());
        QCOMPARE(corpus.run(recipe).reused, 1U);
        QVERIFY(corpus.manifest()["models"] == named);

        writeTinyModel(folder / "embedder", {.words = notice, .seed = 2});
        QCOMPARE(corpus.run(recipe).reused, 0U);
        const Json parents = corpus.column("parent");
        corpus.write("a.txt", "\xff");
        corpus.options.metadata.clear();
        QCOMPARE(corpus.run(recipe).kept, 1U);
        QVERIFY(corpus.column("parent") == parents && corpus.column("metadata")[0].empty());
    }

    void onlyATypedOptionDownloadsAModel() {
        const MockServer hub([](const MockServer::Request&) { return MockServer::Reply{404}; });
        const Corpus corpus{{"a.txt", "Saws."}};
        qputenv("HF_ENDPOINT", hub.url().c_str());
        const auto recipe =
            corpus.scratch.write("r.json", R"({"format": 1, "clean": "pii", "name-model": "hf:depot/names"})");
        for (const QStringList& command :
             {corpus.command(), {"chunk", q(corpus.in.string())}, {"report", q(corpus.in.string())}}) {
            const Finished run = runCli(command + QStringList{"--recipe", q(recipe.string())});
            QVERIFY2(run.status == 2 && run.err.contains("--name-model hf:depot/names"), qPrintable(run.err));
        }
        corpus.scratch.write("r.json", R"({"format": 1, "embedding-model": "hf:depot/vectors"})");
        const QString file = q((corpus.in / "a.txt").string());
        for (const QStringList& command : {corpus.command(), {"chunk", file}, {"tokens", file}}) {
            const Finished run = runCli(command + QStringList{"--recipe", q(recipe.string())});
            QVERIFY2(run.status == 2 && run.err.contains("--embedding-model hf:depot/vectors"), qPrintable(run.err));
        }
        QVERIFY(hub.requests().empty());
        QVERIFY(runCli(corpus.command({"--name-model", "hf:depot/names"})).status != 0 && !hub.requests().empty());
        qunsetenv("HF_ENDPOINT");
    }

    void goesOnFromAFolderOfFormat1() {
        const Corpus corpus{{"saws.txt", "Saws are lent for a week."}, {"drills.txt", "\xff"}};
        fs::copy(dataFile("batch-format-1"), corpus.out, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
        const std::vector<Json> before = recordsIn(corpus.current);
        const BatchTotals totals = corpus.run({});
        QVERIFY(totals.reused == 0 && totals.ready == 1 && totals.kept == 1 && isWhole(corpus.current));
        QVERIFY(recordsIn(corpus.current)[0] == before[0] && corpus.column("id")[1] == before[1]["id"]);
        QVERIFY(corpus.entry("drills.txt")["kept"]["version"] == "0.0.1");
    }

    void diffSaysWhatNeedsEmbedding() {
        const Corpus corpus{{"a.txt", notice + "\n\nSaws are lent for a week, and no longer."},
                            {"b.txt", "Drills."},
                            {"c.txt", "Drills."}};
        corpus.run();
        const Json oldIds = corpus.column("id");
        corpus.write("a.txt", notice + "\n\nSaws are lent for a month, and no longer.");
        corpus.write("d.txt", "Saws are lent for a month, and no longer.");
        fs::remove(corpus.in / "b.txt");
        corpus.run();

        const QStringList command{"diff", q((corpus.out / "previous/chunks.jsonl").string()), q(corpus.out.string())};
        const Json diff = Json::parse(runCli(command + QStringList{"--json"}).out.toStdString());
        QVERIFY(diff["removed"].size() == 2 && diff["removed"][0]["id"] == oldIds[1] &&
                diff["removed"][1]["id"] == oldIds[2]);
        QVERIFY(diff["added"].size() == 2 && diff["added"][0]["embed"] == true && diff["added"][1]["embed"] == false);
        QVERIFY(diff["unchanged"].size() == 2 && diff["unchanged"][0]["old_id"] == oldIds[0]);
        QVERIFY(diff["tokens_to_embed"] == corpus.column("token_count")[1]);
        const QString text = runCli(command).out;
        QVERIFY2(text.contains("2 added, 2 removed, 2 unchanged (1 with a new id)."), qPrintable(text));

        const auto against = [&](const std::string& lines) {
            return runCli({"diff", q(corpus.scratch.write("old.jsonl", lines).string()), q(corpus.out.string())});
        };
        QVERIFY(against("\xEF\xBB\xBF{\"text\": \"Drills.\"}\r\n\r\n").out.contains("0 removed, 1 unchanged"));
        QVERIFY(against("{\"text\": \"a\"}\n{\"text\": \"cut sh").err.contains("old.jsonl: Line 2"));
        QVERIFY(against("{\"id\": \"a\"}").err.contains("content_sha256"));
        QCOMPARE(runCli({"diff", "no-such.jsonl", q(corpus.out.string())}).status, 1);
    }
};

int main(int argc, char** argv) {
    serveBatchIfAsked(argc, argv);
    const QCoreApplication application(argc, argv);
    BatchTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
