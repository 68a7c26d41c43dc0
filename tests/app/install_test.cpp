#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

#include <QThread>

using namespace chunkscope;
using test::Finished;

using test::run;

namespace {

QString spelled(const std::filesystem::path& path) {
    return test::q(path.string());
}

#define VERIFY_RUNS(...)                                                                                               \
    if (const Finished done = run(__VA_ARGS__); done.status != 0)                                                      \
    QFAIL(qPrintable((done.out + done.err).right(3000)))

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

    test::Scratch folder_;
    const std::filesystem::path prefix_ = folder_.path() / "prefix";
    const QString recipe_ = spelled(folder_.write("recipe.json", R"({"format": 1, "size": 64})"));
    const QString sample_ = spelled(test::sourceFile("resources/samples/handbook.md"));
    QString records_;

    void buildsAndGivesTheRecordsOfTheCommandLine(const std::filesystem::path& build, const QStringList& options) {
        VERIFY_RUNS("cmake", QStringList{"-GNinja", "-S", spelled(test::dataFile("consumer")), "-B", spelled(build),
                                         "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"} +
                                 options);
        VERIFY_RUNS("cmake", {"--build", spelled(build), "--parallel", QString::number(QThread::idealThreadCount())});
        QCOMPARE(run(spelled(build / "consumer"), {recipe_, sample_}).out, records_);
        const auto faq = folder_.write("desk.faq", "Are saws lent?|Yes, for a week.\nIs a drill free?|A drill is.\n");
        QCOMPARE(run(spelled(build / "extensions"), {spelled(faq)}).out,
                 "Are saws lent?: 10 tokens, vector 2 5 0 1 0\nIs a drill free?: 10 tokens, vector 1 2 3 0 0\n");
    }

private slots:
    void initTestCase() {
        qputenv("SOURCE_DATE_EPOCH", "0");
        records_ = test::runCli({"chunk", sample_, "--recipe", recipe_}).out;
        QVERIFY(records_.count('\n') > 3);
        VERIFY_RUNS("cmake", {"--install", spelled(test::program("..")), "--prefix", spelled(prefix_)});
    }

    void theInstalledProgramsDoTheirJob() {
        QCOMPARE(run(spelled(prefix_ / "bin/chunkscope-cli"), {"chunk", sample_, "--recipe", recipe_}).out, records_);
        VERIFY_RUNS(spelled(prefix_ / "bin/chunkscope"), {"--screenshot", spelled(folder_.path() / "window.png")});
        QVERIFY(readFile(folder_.path() / "window.png").starts_with("\x89PNG"));
    }

    void ocrDataBesideTheProgramIsUsedWhereTheSystemHasNone() {
        const std::filesystem::path english = "/usr/share/tesseract-ocr/5/tessdata/eng.traineddata";
        if (!std::filesystem::exists(english))
            QSKIP("Tesseract's data is not where Debian keeps it");
        const test::Scratch empty;
        const auto read = [&](const char* languages) {
            return run("env", {"TESSDATA_PREFIX=" + spelled(empty.path()), "XDG_CACHE_HOME=" + spelled(empty.path()),
                               spelled(prefix_ / "bin/chunkscope-cli"), "clean", "--ocr-language", languages,
                               spelled(test::dataFile("examples/half_scanned.pdf"))});
        };
        QVERIFY(read("eng").err.contains("\"eng\" is missing"));
        folder_.write("prefix/share/chunkscope/tessdata/eng.traineddata", readFile(english));
        const Finished bundled = read("eng+deu");
        QVERIFY(bundled.out.contains("Helmets are lent"));
        QVERIFY(bundled.err.contains("\"deu\" is missing") && !bundled.err.contains("\"eng\" is missing"));
    }

    void theManualPagesHaveEveryOption() {
        for (const std::string name : {"chunkscope.1", "chunkscope-cli.1"}) {
            const QString page = test::q(readFile(prefix_ / "share/man/man1" / name)).replace("\\-", "-");
            for (const Option& option : allOptions())
                QVERIFY2(page.contains(".TP\n\\fB--" + test::q(option.name)), std::string(option.name).c_str());
        }
    }

    void aProgramBuildsAgainstTheInstalledLibrary() {
        const auto build = folder_.path() / "installed";
        buildsAndGivesTheRecordsOfTheCommandLine(build, {"-DCMAKE_PREFIX_PATH=" + spelled(prefix_)});
        QVERIFY(run(spelled(build / "with_pdf"), {spelled(test::dataFile("examples/footers.pdf"))})
                    .out.contains("Saws are"));
    }

    void aProgramFetchesTheLibraryFromGit() {
        if (!std::filesystem::exists(test::sourceFile(".git")))
            QSKIP("This is not a git checkout");
        buildsAndGivesTheRecordsOfTheCommandLine(
            folder_.path() / "fetched", {"-DREPOSITORY=file://" + spelled(test::sourceFile("")),
                                         "-DCHUNKSCOPE_VOCAB_DIR=" + spelled(test::program("../core/measure"))});
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "test.moc"
