#include "core/corpus/worker_main.h"
#include "core/read/formats.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <thread>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// A reader that does what its file says. It counts its attempts in the file that the source's path names.
Document readOrders(const Source& source, const ReadOptions& options, const Work& work) {
    std::ofstream(source.path, std::ios::app) << '.';
    if (source.bytes == "crash")
        std::raise(SIGSEGV);
    if (source.bytes == "kill")
        std::raise(SIGKILL);
    if (source.bytes == "refused")
        throw std::bad_alloc();
    std::vector<std::string> hoard;
    while (source.bytes == "hang" || source.bytes == "hoard") {
        work.report("Thinking", 0.5);
        if (source.bytes == "hoard")
            hoard.emplace_back(1U << 20U, 'x');
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return readDocument({"orders.md", source.bytes + options.password}, options);
}

const std::string onePagePdf = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
                               "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
                               "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]/Contents 4 0 R>>endobj\n"
                               "4 0 obj<</Length 25>>stream\n1 0 0 rg 10 10 50 50 re f\nendstream endobj\n"
                               "trailer<</Root 1 0 R>>\n%%EOF\n";

} // namespace

class WorkersTest : public QObject {
    Q_OBJECT

    Source orders(const std::string& bytes) const { return {"a.orders", bytes, scratch_.path() / "attempts"}; }

    Scratch scratch_;

private slots:
    void aWorkerGivesWhatReadingHereGives() {
        IsolatedReader reader;
        const Source source{"tools.html", "<title>Yard</title><h1>Saws</h1><p>Lent <del>daily</del> weekly."};
        const Document here = readDocument(source, {});
        const Document there = reader.read(source, {});
        QVERIFY(there.text == here.text && there.blocks == here.blocks && there.title == "Yard");
        QVERIFY(there.format == "html" && there.inlineFurniture == here.inlineFurniture);
        QCOMPARE(q(reader.read(orders("Open "), {.password = "sesame"}).text), "Open sesame");

        const Source bad{"bad.txt", "Saws \xff"};
        const Error error = errorOf([&] { reader.read(bad, {}); }).value();
        QCOMPARE(q(error.what()), q(errorOf([&] { readDocument(bad, {}); })->what()));
        QVERIFY(error.code() == ErrorCode::Encoding);
    }

    void aLostReaderFailsItsDocumentOnceAndByName_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("crash") << "crashed";
        QTest::newRow("kill") << "was killed";
        QTest::newRow("refused") << "ran out of memory";
        QTest::newRow("hoard") << "limit of 300 MiB";
        QTest::newRow("hang") << "limit of 1 second";
    }

    void aLostReaderFailsItsDocumentOnceAndByName() {
        QFETCH(const QString, words);
        const Source source = orders(QTest::currentDataTag());
        std::filesystem::remove(source.path);
        IsolatedReader reader(
            {.timeout = std::chrono::seconds(source.bytes == "hang" ? 1 : 3600), .maxMemoryMib = 300});
        for (int round = 0; round < 2; ++round) {
            const Error error = errorOf([&] { reader.read(source, {}); }).value();
            QVERIFY2(q(error.cause()).contains(words) && error.file() == source.label(), error.what());
        }
        if (source.bytes == "hang")
            return;
        QCOMPARE(q(readFile(source.path)), ".");
        reader.forgetFailures();
        QVERIFY(errorOf([&] { reader.read(source, {}); }));
        QCOMPARE(q(readFile(source.path)), "..");
        QCOMPARE(q(reader.read(orders("Saws."), {}).text), "Saws.");
    }

    void progressArrivesAndCancellingNeedsNoHelpFromTheReader() {
        IsolatedReader reader({.timeout = std::chrono::hours(1)});
        std::stop_source stop;
        const Work work{stop.get_token(), [&](std::string_view activity, double done) {
                            if (activity == "Thinking" && done == 0.5)
                                stop.request_stop();
                        }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, reader.read(orders("hang"), {}, work));
        QCOMPARE(q(reader.read(orders("Saws."), {}).text), "Saws.");
    }

    void aWorkerOutlivesTheThreadThatStartedIt() {
        WorkerProcess worker;
        const std::string options = workers::readOptionsToBytes({});
        const auto read = [&] { worker.request("read", {"a.txt", "Saws.", "", options}, [](const auto&) {}, {}); };
        std::thread(read).join();
        QVERIFY(worker.isRunning());
        read();
    }

    void pagesAreDrawnAsTheyAreHere() {
        const auto source = std::make_shared<const Source>(Source{"box.pdf", onePagePdf});
        IsolatedPages pages(source, {});
        QVERIFY(pages.pageCount() == 1 && pages.pageSize(0).width == 200);
        const PageImage image = pages.render(0, 2);
        QVERIFY(image.width == 400 && image.pixels == PageRenderer(source, {}).render(0, 2).pixels);
        QVERIFY(pages.jpeg(0) == jpegPages(source, {})(0, {}));
        const auto broken = std::make_shared<const Source>(Source{"broken.pdf", "%PDF-1.4"});
        QCOMPARE(q(errorOf([&] { IsolatedPages(broken, {}).pageCount(); }).value().file()), "broken.pdf");
    }
};

int main(int argc, char** argv) {
    const rlimit noCoreFiles{};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
    addPdfFormats();
    addFormat({"orders", "Orders", {".orders"}, nullptr, readOrders});
    serveWorkerIfAsked(argc, argv);
    const QCoreApplication application(argc, argv);
    WorkersTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "test.moc"
