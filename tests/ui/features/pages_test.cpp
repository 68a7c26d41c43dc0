#include "core/read/extraction_cache.h"
#include "tests/support/checks.h"
#include "tests/support/pdf_files.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/features/pages/pages.h"
#include "ui/widgets/pages/page_view.h"
#include "ui/widgets/theme.h"

#include <QBuffer>
#include <QProcess>
#include <QSignalSpy>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// Each page has a header and two paragraphs of 16 words.
std::string handbook(std::size_t count) {
    std::vector<PdfPage> pages(count);
    for (std::size_t i = 0; i < count; ++i)
        pages[i]
            .text(72, 40, "The Tool Library", 9)
            .lines(72, 120,
                   {"Saw" + std::to_string(i) + " is lent for one week to any member",
                    "who has paid the yearly membership fee."})
            .lines(72, 170,
                   {"Drill" + std::to_string(i) + " is lent for three days to any member",
                    "who has been shown how it works."});
    return pdfOf(pages);
}

Recipe wordWindows(std::size_t size, std::size_t overlap = 0) {
    Recipe recipe = sized(size);
    recipe.chunk.unit = Unit::Words;
    recipe.chunk.strategy = Strategy::Window;
    recipe.chunk.overlap = {overlap};
    return recipe;
}

struct PagesDriver : Driver {
    explicit PagesDriver(std::size_t count, Recipe recipe = wordWindows(16)) : Driver(std::move(recipe)) {
        open(scratch.write("handbook.pdf", handbook(count)));
        click("view-pages");
    }

    QRect boxOf(std::string_view word) { return pages.boxAt(session.result().text().find(word)).value().toRect(); }
    bool inSight(std::string_view word) { return pages.viewport()->rect().contains(boxOf(word)); }
    void clickOn(std::string_view word) {
        QTest::mouseClick(pages.viewport(), Qt::LeftButton, {}, boxOf(word).center());
    }

    /// The colours that cover much of a box, which print does not.
    QSet<QRgb> paperIn(const QRect& box) {
        const QImage image = pages.viewport()->grab().toImage();
        QHash<QRgb, int> counts;
        for (int y = box.top() + 1; y < box.bottom(); ++y)
            for (int x = box.left() + 1; x < box.right(); ++x)
                ++counts[image.pixel(x, y)];
        QSet<QRgb> common;
        for (const auto& [color, count] : counts.asKeyValueRange())
            if (count > box.width() * box.height() / 9)
                common << color;
        return common;
    }

    Scratch scratch;
    PageView& pages = find<PageView>("pages");
};

QSet<QRgb> selectedFirst() {
    return {theme().chunk(0).selected.rgb()};
}

QSet<QRgb> fills(std::initializer_list<std::size_t> chunks) {
    QSet<QRgb> colors;
    for (const std::size_t chunk : chunks)
        colors << theme().chunk(chunk).fill.rgb();
    return colors;
}

} // namespace

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("XDG_CACHE_HOME", home_.path().c_str()); }

    void onlyDocumentsWithPagesHaveTheViewAndTheControls() {
        PagesDriver driver(2);
        QCOMPARE(driver.currentView(), "pages");
        QCOMPARE(driver.label("page-count"), "of 2");
        QVERIFY(driver.find<QWidget>("ocr").isVisible());
        driver.open(driver.scratch.write("a.txt", "Saws."));
        QCOMPARE(driver.currentView(), "chunks");
        QVERIFY(!driver.showView("pages"));
        QVERIFY(!driver.find<QWidget>("ocr").isVisible());
    }

    void wordsTakeTheirChunksColoursAndFollowTheRecipe() {
        PagesDriver driver(3);
        QCOMPARE(driver.paperIn(driver.boxOf("Saw0")), selectedFirst());
        QCOMPARE(driver.paperIn(driver.boxOf("works")), fills({1}));
        const QSignalSpy drawn(&driver.pages.pictures(), &PagePictures::drawn);
        driver.enter("size", "9");
        QCOMPARE(driver.paperIn(driver.boxOf("works")), fills({3}));
        QCOMPARE(drawn.size(), 0);
    }

    void overlapIsStripedAndASecondClickTakesItsOtherChunk() {
        PagesDriver driver(1, wordWindows(12, 4));
        QCOMPARE(driver.paperIn(driver.boxOf("Drill0")), fills({1}) << theme().chunk(2).selected.rgb());
        driver.clickOn("Drill0");
        QCOMPARE(driver.session.selected(), 2U);
        driver.clickOn("Drill0");
        QCOMPARE(driver.session.selected(), 1U);
    }

    void aWordThatIsCutHasBothColours() {
        Recipe recipe = wordWindows(60);
        recipe.chunk.unit = Unit::Chars;
        PagesDriver driver(1, recipe);
        const std::size_t middle = driver.session.result().text().find("membership") + 5;
        driver.enter("size", QString::number(middle));
        QCOMPARE(driver.paperIn(driver.boxOf("membership")), fills({1}) + selectedFirst());
    }

    void furnitureIsGreyUntilItIsKept() {
        Recipe recipe = wordWindows(16);
        recipe.clean.rules = recipe.clean.rules.with(Rule::Furniture, false);
        PagesDriver driver(3, recipe);
        const QRect header = driver.boxOf("Library");
        QCOMPARE(driver.paperIn(header), selectedFirst());
        driver.session.setOption("clean", "standard");
        driver.settle();
        const QColor grey = driver.paperIn(header).values().at(0);
        QVERIFY(grey.hsvSaturation() < 10 && grey.value() < 240);
    }

    void aClickSelectsTheChunkAndASelectionScrollsToIt() {
        PagesDriver driver(30);
        driver.clickOn("Drill0");
        QCOMPARE(driver.session.selected(), 1U);
        driver.session.select(41);
        QVERIFY(driver.inSight("Drill20"));
        QCOMPARE(driver.pages.currentPage(), 20U);
        driver.clickOn("Saw20");
        QCOMPARE(driver.session.selected(), 40U);
    }

    void onlyPagesInSightAreDrawn() {
        Driver driver(wordWindows(16));
        const auto& pages = driver.find<PageView>("pages");
        const QSignalSpy drawn(&pages.pictures(), &PagePictures::drawn);
        driver.open(home_.write("long.pdf", handbook(300)));
        QCOMPARE(drawn.size(), 0);
        driver.click("view-pages");
        driver.enter("page", "200");
        QCOMPARE(drawn.size(), 2);
        QVERIFY(pages.pictures().picture(199) != nullptr && pages.pictures().picture(0) == nullptr);
    }

    void thePlaceIsKeptBetweenViewsAndThroughZoom() {
        PagesDriver driver(30);
        driver.enter("page", "12");
        QCOMPARE(driver.session.place(), driver.session.result().text().find("Saw11"));
        const int width = driver.boxOf("Saw11").width();
        driver.trigger("Zoom In");
        driver.click("Larger");
        QVERIFY(driver.boxOf("Saw11").width() > 1.4 * width);
        QCOMPARE(driver.pages.currentPage(), 11U);
        driver.click("Fit");
        driver.click("view-chunks");
        driver.session.setPlace(driver.session.result().text().find("Saw25"));
        driver.click("view-pages");
        QVERIFY(driver.inSight("Saw25"));
        QTest::keyClick(&driver.pages, Qt::Key_Return);
        QCOMPARE(driver.session.selected(), 50U);
    }

    void aShorterDocumentTakesThePlaceOfALongOne() {
        PagesDriver driver(30);
        QTest::keyClick(&driver.pages, Qt::Key_End);
        driver.open(driver.scratch.write("short.pdf", handbook(2)));
        QCOMPARE(driver.pages.pageCount(), 2U);
        QVERIFY(driver.inSight("Saw0"));
    }

    void aPhotoIsRecognisedAsTheControlsSay() {
        const PageImage scan = scanOf(PdfPage().text(72, 120, "Helmets are lent free of charge.", 14));
        QBuffer jpeg;
        QVERIFY(QImage(scan.pixels.data(), scan.width, scan.height, scan.width, QImage::Format_Grayscale8)
                    .save(&jpeg, "JPEG"));
        PagesDriver driver(1);
        driver.open(driver.scratch.write("photo.JPG", jpeg.data().toStdString()));
        QCOMPARE(q(driver.session.result().text()).trimmed(), "Helmets are lent free of charge.");
        QCOMPARE(driver.paperIn(driver.boxOf("Helmets")), selectedFirst());
        driver.enter("ocr-language", "xyz");
        QVERIFY(q(driver.session.result().document().warnings).join(' ').contains("xyz"));
        driver.choose("ocr", "off");
        QVERIFY(driver.session.result().emptyReason().value().find("OCR is off") != std::string::npos);
    }

    void theCacheCanBeClearedAndTurnedOff() {
        PagesDriver driver(50);
        QVERIFY(extractionCacheSize() > 0);
        driver.click("Clear Cache");
        QCOMPARE(extractionCacheSize(), 0U);
        const auto extracted = driver.session.result().extracted;
        driver.click("cache");
        QVERIFY(driver.session.result().extracted == extracted);
        QVERIFY(!cacheAllowed());
        driver.open(driver.scratch.write("other.pdf", handbook(51)));
        QCOMPARE(extractionCacheSize(), 0U);
    }

    void theCommandLineSeesAndClearsTheWindowsCache() {
        const PagesDriver driver(52);
        const auto output = [](const QStringList& arguments) {
            QProcess process;
            process.start(q(program("chunkscope-cli").string()), arguments);
            process.waitForFinished();
            return QString(process.readAllStandardOutput());
        };
        const QString place = " bytes in " + q(extractionCacheFolder().string()) + '\n';
        QVERIFY(extractionCacheSize() > 0);
        QCOMPARE(output({"cache"}).remove(','), QString::number(extractionCacheSize()) + place);
        QCOMPARE(output({"cache", "--clear"}), '0' + place);
    }

private:
    Scratch home_;
};

QTEST_MAIN(PagesTest)
#include "test.moc"
