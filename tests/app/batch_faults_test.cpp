#include "core/read/formats.h"
#include "tests/app/batch_corpus.h"
#include "tests/support/runs.h"

#include <QElapsedTimer>
#include <QProcess>
#include <sys/resource.h>

#include <csignal>
#include <thread>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// A reader that does what its file says.
Document readOrders(const Source& source, const ReadOptions& options, const Work& work) {
    if (source.bytes == "crash")
        std::abort();
    if (source.bytes == "quit")
        std::_Exit(7);
    if (source.bytes == "throw")
        throw std::out_of_range("no such shelf");
    for (int step = 0; source.bytes == "hang" || (source.bytes == "crawl" && step < 25); ++step) {
        work.report("Reading", source.bytes == "hang" ? 0.5 : step / 25.0);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return readDocument({"orders.txt", source.bytes}, options);
}

} // namespace

/// A batch whose reader, disk or process fails.
class BatchFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void aReaderThatCrashesOrHangsFailsOnlyItsDocument() {
        Corpus corpus{{"1.orders", "crash"}, {"2.orders", "hang"},  {"3.orders", "quit"},
                      {"4.orders", "throw"}, {"5.orders", "crawl"}, {"6.txt", "Saws."}};
        corpus.options.workers.timeout = std::chrono::seconds(2);
        QCOMPARE(corpus.run().failed, 4U);
        for (const auto& [docId, words] : Settings{{"1.orders", "crashed (Aborted)"},
                                                   {"2.orders", "limit of 2 seconds"},
                                                   {"3.orders", "exit status 7"},
                                                   {"4.orders", "no such shelf"}})
            QVERIFY2(q(corpus.entry(docId)["reason"].dump()).contains(q(words)), docId.c_str());
        COMPARE_JSON(corpus.column("text"), R"(["crawl", "Saws."])");
    }

    void aPatternThatRunsAwayFailsOnlyItsDocument() {
        const Corpus corpus{{"a.txt", std::string(60, 'a') + "! b"}, {"b.txt", "Saws."}};
        QCOMPARE(corpus.run(byParagraph({{"replace", R"([{"find": "(a|aa)+ *$", "replace": ""}])"}})).failed, 1U);
        COMPARE_JSON(corpus.column("doc_id"), R"(["b.txt"])");
    }

    void whatEndsARunLeavesCurrentAlone() {
        Corpus corpus{{"a.txt", "Saws."}};
        corpus.run();
        const fs::path before = fs::canonical(corpus.current);
        for (const auto& wrong : Settings{{"as", "papyrus"}, {"encoding", "runes"}, {"pii-kinds", "shoe"}})
            QVERIFY(errorOf([&] { corpus.run(byParagraph({wrong})); }).value().code() == ErrorCode::Option);

        corpus.write("b.orders", "hang");
        std::stop_source stop;
        corpus.options.onDocument = [&](const BatchEntry&) { stop.request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, corpus.run(byParagraph(), {stop.get_token()}));

        for (const char* program : {"/bin/true", "/no/such/program"}) {
            corpus.options = {.workers = {.program = program}};
            QVERIFY(errorOf([&] { corpus.run(); }).value().cause().starts_with("Cannot start"));
        }
        QVERIFY(fs::canonical(corpus.current) == before);
        QCOMPARE(entriesIn(corpus.out / "generations"), 1);
    }

    void aKillAtAnyMomentLeavesCurrentWhole() {
        const Corpus corpus;
        corpus.fill(12, "Shelf");
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(runCli(corpus.command()).status, 0);
        const auto whole = std::chrono::nanoseconds(timer.nsecsElapsed());
        constexpr int moments = 16;
        for (int moment = 1; moment <= moments; ++moment) {
            QProcess batch;
            batch.start(q(program("chunkscope-cli").string()),
                        corpus.command({"--size", QString::number(20 + moment)}));
            QVERIFY(batch.waitForStarted());
            std::this_thread::sleep_for(whole * moment / (moments - 2));
            batch.kill();
            QVERIFY(batch.waitForFinished());
            QVERIFY(isWhole(corpus.current));
            for (const Json& size : corpus.column("max_size"))
                QVERIFY(size == corpus.manifest()["recipe"]["size"]);
        }
        QCOMPARE(runCli(corpus.command()).status, 0);
        QCOMPARE(entriesIn(corpus.out / "generations"), 2);
    }

    /// A limit on the size of files fails writes as a full disk does, and needs no privileges.
    void aFullDiskLeavesCurrentWhole() {
        const Corpus corpus;
        corpus.fill(12, "Shelf");
        corpus.run();
        const std::string before = corpus.chunks();
        corpus.fill(12, "Aisle");
        std::signal(SIGXFSZ, SIG_IGN);
        for (const rlim_t room : {rlim_t{0}, rlim_t{1000}, before.size() / 2, before.size() - 1}) {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit full{room, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &full);
            const std::optional<Error> error = errorOf([&] { corpus.run(); });
            setrlimit(RLIMIT_FSIZE, &usual);
            QVERIFY(error && q(error->remedy()).contains("room"));
            QVERIFY(corpus.chunks() == before && isWhole(corpus.current));
            QCOMPARE(entriesIn(corpus.out / "generations"), 1);
        }
    }

    void aSecondRunOnTheSameFolderIsRefused() {
        Corpus corpus{{"a.txt", "Saws."}};
        corpus.run();
        Finished second;
        corpus.options.onDocument = [&](const BatchEntry&) { second = runCli(corpus.command({"--size", "99"})); };
        corpus.run();
        QVERIFY(second.status == 1 && second.err.contains("Another batch"));
        COMPARE_JSON(corpus.column("max_size"), "[40]");
        QVERIFY(isWhole(corpus.current) && isWhole(corpus.out / "previous"));
    }
};

int main(int argc, char** argv) {
    const rlimit noCoreFiles{};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
    addFormat({"orders", "Orders", {".orders"}, nullptr, readOrders});
    serveBatchIfAsked(argc, argv);
    const QCoreApplication application(argc, argv);
    BatchFaultsTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
