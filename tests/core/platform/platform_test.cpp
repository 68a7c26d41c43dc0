#include "core/platform/files.h"
#include "core/platform/folders.h"
#include "core/platform/mapped_file.h"
#include "core/platform/partial_file.h"
#include "core/platform/shared_library.h"
#include "core/platform/system.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

using namespace chunkscope;
using namespace chunkscope::test;
namespace fs = std::filesystem;

class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatIsBeingWrittenIsNotInItsFolderYet() {
        const Scratch scratch;
        AtomicFile file(scratch.path() / "out.txt");
        file.write("Saws");
        QVERIFY(!fs::exists(scratch.path() / "out.txt"));
        file.commit();
        QCOMPARE(q(readFile(scratch.path() / "out.txt")), "Saws");
        QCOMPARE(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
    }

    void partsOfKilledProcessesAreClearedAwayButNotThoseInUse() {
        const Scratch scratch;
        const fs::path abandoned = scratch.path() / ".chunkscope-1.part";
        const fs::path inUse = scratch.path() / ".chunkscope-2.part";
        const fs::path foreign = scratch.path() / "film.part";
        for (const fs::path& file : {abandoned, foreign})
            QVERIFY(FileLock::tryToTake(file));
        const auto lock = FileLock::tryToTake(inUse);
        QVERIFY(lock && !FileLock::tryToTake(inUse));
        writeFile(scratch.path() / "out.txt", "Saws");
        QVERIFY(!fs::exists(abandoned) && fs::exists(inUse) && fs::exists(foreign));
    }

    void aPartialFileGoesOnWhereItStopped() {
        const Scratch scratch;
        const fs::path part = scratch.path() / "weights.incomplete";
        PartialFile(part).append("Saws ");
        PartialFile again(part);
        QCOMPARE(again.size(), 5U);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, PartialFile(part, {stop.get_token()}).size());
        again.append("and drills");
        again.commit(scratch.path() / "weights");
        QCOMPARE(q(MappedFile(scratch.path() / "weights").bytes()), "Saws and drills");
        QCOMPARE(PartialFile(part).size(), 0U);
        QVERIFY(!fs::exists(part));
    }

    void adviceFitsTheCause() {
        const Scratch scratch;
        QVERIFY(q(errorOf([&] { MappedFile(scratch.path() / "none").bytes(); })->remedy()).contains("its name"));
        QVERIFY(q(errorOf([&] { writeFile(scratch.path() / "no/file", "x"); })->remedy()).contains("folder exists"));
        QVERIFY(q(errorOf([&] { writeFile("/dev/full", "x"); })->remedy()).contains("Make room"));
    }

    void answersAboutTheSystem() {
        QVERIFY(physicalMemory() > 1U << 26U && processorCount() >= 1);
        QVERIFY(matchesShellPattern("*.pdf", "a/b.PDF", LetterCase::Ignored) && !matchesShellPattern("*.pdf", "b.PDF"));
        QVERIFY(!SharedLibrary::load("/nowhere/libnone.so"));
        double (*root)(double) = nullptr;
        QVERIFY(SharedLibrary::load("/nowhere/libm.so.6")->bind(root, "sqrt"));
        QCOMPARE(root(9), 3.0);
    }
};

QTEST_GUILESS_MAIN(PlatformTest)
#include "test.moc"
