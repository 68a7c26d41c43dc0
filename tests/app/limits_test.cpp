#include "core/base/utf8.h"
#include "core/corpus/project/project_json.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/platform/files.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/recipe/model_presets.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/laws.h"
#include "tests/support/office_files.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"

#include <QScopeGuard>
#include <QtEndian>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

std::string repeated(const char* unit, int times) {
    return QByteArray(unit).repeated(times).toStdString();
}

/// The archive, with its directory claiming that the entry unpacks to 2 GiB.
std::string claimingTooMuch(std::string archive, std::string_view entry) {
    constexpr std::size_t fromSizeToName = 22;
    qToLittleEndian<quint32>(1U << 31U, &archive[archive.rfind(entry) - fromSizeToName]);
    return archive;
}

/// Chunks a file with at most so much memory and a minute of processor time. Past either cap there is no refusal.
Finished chunkCapped(const std::filesystem::path& file, int mib, const QStringList& options = {}) {
    return run("prlimit",
               QStringList{"--cpu=60", "--core=0", "--data=" + QString::number(qint64{mib} << 20U),
                           q(program("chunkscope-cli").string()), "chunk", q(file.string()), "--cache", "off"} +
                   options);
}

} // namespace

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define REQUIRE_CAPS() QSKIP("A sanitizer maps more memory than any cap allows")
#else
#define REQUIRE_CAPS()
#endif

#define VERIFY_REFUSED(call, words)                                                                                    \
    const Finished finished = call;                                                                                    \
    QVERIFY2(finished.status == 1 && finished.out.isEmpty() && finished.err.contains(words), qPrintable(finished.err))

/// The limits at their default figures, and real files that were cut short.
class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { addPdfFormats(); }

    void aLargeFileIsRefusedUnread() {
        REQUIRE_CAPS();
        const Scratch scratch;
        const auto file = scratch.write("a.txt", "Saws");
        std::filesystem::resize_file(file, (512U << 20U) + 1);
        VERIFY_REFUSED(chunkCapped(file, 128), "limit of 512 MiB");
    }

    void smallFilesThatAskForTooMuchAreRefused_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const std::string& bytes, const char* words) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << words;
        };
        constexpr int deep = 100'000;
        const std::string divisions = repeated("<div>", deep) + "Saws";
        row("large.docx", claimingTooMuch(wordFile("<w:p/>").bytes(), "word/document.xml"), "limit of 1,024 MiB");
        row("large.epub", claimingTooMuch(epubOf("A", {"Saws"}), "0.xhtml"), "limit of 1,024 MiB");
        row("deep.html", divisions, "limit of 512");
        row("deep.epub", epubOf("A", {divisions}), "limit of 512");
        row("quotes.md", repeated("> ", deep) + "Saws", "limit of 512");
        row("lists.md", repeated("- ", deep) + "Saws", "limit of 512");
        row("deep.docx", wordFile(repeated("<w:sdt>", deep) + repeated("</w:sdt>", deep)).bytes(), "limit of 512");
        row("deep.eml", repeated("From: a@depot.example\nContent-Type: message/rfc822\n\n", deep), "limit of 512");
        row("groups.eml", "From: " + repeated("a:", deep) + "\n\nSaws", "limit of 2,048 groups");
        row("folded.eml", "Content-Type: message/rfc822\n\nbCC :" + repeated(" a:\r\n", deep), "limit of 2,048 groups");
        row("long.pdf", pdfOf(std::vector<PdfPage>(20'001)), "limit of 20,000 pages");
        row("long.tif", tiffOf(std::vector<PageImage>(20'001, {1, 1, 1, {0}})), "limit of 20,000 pages");
    }

    void smallFilesThatAskForTooMuchAreRefused() {
        REQUIRE_CAPS();
        QFETCH(QByteArray, bytes);
        QFETCH(QString, words);
        const Scratch scratch;
        VERIFY_REFUSED(chunkCapped(scratch.write(QTest::currentDataTag(), bytes.toStdString()), 256), words);
    }

    void tooManyChunksAreRefused() {
        REQUIRE_CAPS();
        const Scratch scratch;
        const auto file = scratch.write("a.txt", repeated("Handsawing ", 500'001));
        VERIFY_REFUSED(
            chunkCapped(file, 1024, {"--strategy", "window", "--unit", "chars", "--size", "1", "--overlap", "0"}),
            "limit of 5,000,000 chunks");
    }

    void badJsonGivesAReadableError_data() {
        QTest::addColumn<QByteArray>("json");
        QTest::newRow("deep") << QByteArray(200'000, '[') + QByteArray(200'000, ']');
        QTest::newRow("not UTF-8") << QByteArray("[\"\xFF\"]");
    }

    void badJsonGivesAReadableError() {
        QFETCH(QByteArray, json);
        const std::string value = json.toStdString();
        const Scratch config;
        config.write("chunkscope/models.json", R"({"chat": )" + value + "}");
        const auto restore = qScopeGuard([usual = qgetenv("XDG_CONFIG_HOME")] { qputenv("XDG_CONFIG_HOME", usual); });
        qputenv("XDG_CONFIG_HOME", config.path().c_str());
        const std::string tokenizer =
            R"({"model": {}, "pre_tokenizer": {"behavior": "MergedWithNext", "pattern": {"String": )" + value +
            R"(}}, "piece_normalizer": {"type": "Metaspace", "whitespace_match": "any_unicode", "replacement": )" +
            value + "}}";
        for (const auto& error : {errorOf([&] { withSettings({}, {{"replace", value}}); }),
                                  errorOf([&] { withSettings({}, {{"mask-names", value}}); }),
                                  errorOf([&] { recipeFromJson(R"({"format": 1, "replace": )" + value + "}"); }),
                                  errorOf([&] { projectFromJson(value, "."); }),
                                  errorOf([&] { parseQuestions(R"({"question": )" + validUtf8(value) + "}"); }),
                                  errorOf([&] { hf::parseTokenizer(tokenizer); }), errorOf(loadModelPresets)})
            QCOMPARE(validUtf8(error.value().cause()), error->cause());
    }

    void aVastPageIsRenderedSmaller() {
        const auto vast = std::make_shared<Source>(Source{"a.pdf", pdfOf({{.entries = "/UserUnit 1000"}})});
        const PageImage image = PageRenderer(vast, {}).render(0, 4);
        QVERIFY(image.pixels.size() > 3 * 99'000'000UL && image.pixels.size() <= 3 * 100'000'000UL);
    }

    void aRealFileCutShortIsReadOrRefused_data() {
        QTest::addColumn<bool>("showsItsEnd");
        for (const char* ending : {".pdf", ".docx", ".pptx", ".xlsx", ".png", ".tif"})
            QTest::newRow(ending) << true;
        for (const char* ending : {".txt", ".md", ".html", ".eml", ".tex", ".csv", ".tsv"})
            QTest::newRow(ending) << false;
    }

    /// A text format that is cut short is as a rule a valid shorter file, so only the others must say so.
    void aRealFileCutShortIsReadOrRefused() {
        REQUIRE_CORPUS();
        QFETCH(bool, showsItsEnd);
        std::set<std::pair<std::uintmax_t, std::filesystem::path>> bySize;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(corpusFile("")))
            if (entry.path().extension() == QTest::currentDataTag() && entry.file_size() > 1000)
                bySize.emplace(entry.file_size(), entry.path());
        QVERIFY(!bySize.empty());

        Recipe recipe;
        recipe.read = {.ocr = Ocr::Off, .cache = false};
        for (const auto& [size, file] : bySize | std::views::take(3)) {
            const std::string bytes = readFile(file);
            std::string all;
            for (std::size_t step = 0; step < 40; ++step) {
                const Source part{file.filename().string(), bytes.substr(0, size - step * step * size / 1600)};
                const QString place = q(part.name) + " cut at " + QString::number(part.bytes.size());
                Result result;
                if (const auto error = errorOf([&] { result = Pipeline(part).run(recipe); })) {
                    QVERIFY2(error->file() == part.name && !error->remedy().empty(), qPrintable(place));
                    continue;
                }
                if (step == 0)
                    all = result.text();
                QVERIFY2(brokenLaw(result).empty(), qPrintable(place + ": " + q(brokenLaw(result))));
                QVERIFY2(!showsItsEnd || result.text() == all || !result.extracted->warnings.empty(),
                         qPrintable(place));
            }
        }
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "test.moc"
