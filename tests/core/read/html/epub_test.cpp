#include "tests/core/read/blocks.h"
#include "tests/support/office_files.h"

#include <map>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

using Files = std::map<std::string, std::string>;

/// The files whose names start with "part" are the spine. Their endings give their types.
Document book(Files files, const std::string& moreItems = "") {
    std::string items = moreItems;
    std::string spine;
    for (const auto& [name, content] : files) {
        const char* type = name.ends_with(".png")   ? "image/png"
                           : name.ends_with(".ncx") ? "application/x-dtbncx+xml"
                                                    : "application/xhtml+xml";
        items.append("<item id='").append(name).append("' href='").append(name).append("' media-type='").append(type);
        items.append(name == "nav.xhtml" ? "' properties='nav'/>" : "' fallback='spare.xhtml'/>");
        if (name.starts_with("part"))
            spine.append("<itemref idref='").append(name).append("'/>");
    }
    files["book.opf"] = "<package><manifest>" + items + "</manifest><spine>" + spine + "</spine></package>";
    files["META-INF/container.xml"] = "<container><rootfile full-path='book.opf'/></container>";
    return readAs("a.epub", zipped(files));
}

} // namespace

class EpubTest : public QObject {
    Q_OBJECT
private slots:
    void printPageNumbersAreFurniture();
    void aPictureInTheSpineFailsNothing();
    void theXmlDeclarationDecidesTheEncoding();
    void aPartWithBadBytesCostsNoOther();
    void chaptersComeFromTheContents();
    void boldLinesAreHeadingsWithoutContents();
    void linkedStyleSheetsAreRead();
};

void EpubTest::printPageNumbersAreFurniture() {
    for (const std::string mark : {"epub:type='pagebreak'", "role='doc-pagebreak'", "class='pagenum'"})
        QCOMPARE(standingText(book({{"part1.xhtml", "<p>Pay 1<span " + mark + ">23</span>5 pounds."}})),
                 "Pay 15 pounds.");
}

void EpubTest::aPictureInTheSpineFailsNothing() {
    Files files{{"part1.png", std::string("\x89PNG\0\0", 6)}, {"part2.xhtml", "<p>Text."}};
    QCOMPARE(q(book(files).text), "Text.");
    QVERIFY(q(book(files).warnings.at(0)).contains("1 picture"));
    files["spare.xhtml"] = "<p>Cover.";
    QCOMPARE(q(book(files).text), "Cover.\n\nText.");
}

void EpubTest::theXmlDeclarationDecidesTheEncoding() {
    const std::string stale = "<meta charset='gb2312'/><p>";
    for (const std::string declaration : {"<?xml version='1.0' encoding='UTF-8'?>", "<?xml version='1.0'?>", ""})
        QCOMPARE(q(book({{"part1.xhtml", declaration + stale + "锯子"}}).text), "锯子");
    QCOMPARE(q(book({{"part1.xhtml", "<?xml version='1.0' encoding='latin1'?>" + stale + "\xE9"}}).text), "é");
    QCOMPARE(q(book({{"part1.xhtml", stale + "\xD2\xBB!\xB6\xFE"}}).text), "一!二");
}

void EpubTest::aPartWithBadBytesCostsNoOther() {
    const Document document = book({{"part1.xhtml", "<p>caf\xE9 noir"}, {"part2.xhtml", "<p>Text."}});
    QCOMPARE(q(document.text), "Text.");
    QVERIFY(q(document.warnings.at(0)).contains("part 1"));
    QCOMPARE(errorOf([] { book({{"part1.xhtml", "<p>caf\xE9 noir"}}); }).value().code(), ErrorCode::Encoding);
}

void EpubTest::chaptersComeFromTheContents() {
    const Files parts{
        {"part1.xhtml",
         "<p>Chapter 1<p>The Crossing<p>We left.<p id='s'>STORM<p>It blew.<p><a id='c'/>Then it was calm."},
        {"part2.xhtml", "<img src='title.png'/>"},
        {"part3.xhtml", "<p>We came back."},
        {"part4.xhtml", "<h1>Its own</h1><p>The end."}};
    Files third = parts;
    third["nav.xhtml"] = "<nav epub:type='toc' hidden=''><ol><li><a href='part1.xhtml'>Chapter 1: The Crossing</a><ol>"
                         "<li><a href='part1.xhtml#s'>Storm</a><li><a href='part1.xhtml#c'>Calm</a></ol>"
                         "<li><a href='part2.xhtml'>Home</a><li><a href='part4.xhtml'>Last</a></ol></nav>";
    const auto point = [](const std::string& title, const std::string& address, const std::string& inner = "") {
        return "<navPoint><navLabel><text>" + title + "</text></navLabel><content src='" + address + "'/>" + inner +
               "</navPoint>";
    };
    Files second = parts;
    second["toc.ncx"] = "<ncx><navMap>" +
                        point("Chapter 1: The Crossing", "part1.xhtml",
                              point("Storm", "part1.xhtml#s") + point("Calm", "part%31.xhtml#c")) +
                        point("Home", "part2.xhtml") + point("Last", "part4.xhtml") + "</navMap></ncx>";
    for (const Files& files : {third, second})
        QCOMPARE(standingText(book(files)),
                 "# Chapter 1 The Crossing We left. ## STORM It blew. ## Calm Then it was calm. "
                 "# Home We came back. # Its own The end.");
    second["toc.ncx"] = "<ncx><navMap>";
    QVERIFY(book(second).text.ends_with("The end."));
}

void EpubTest::boldLinesAreHeadingsWithoutContents() {
    const Document document =
        book({{"part1.xhtml", "<p><b>The Crossing</b><p>We left the north quay at seven in the morning."}});
    QCOMPARE(blocksOf(document, BlockKind::Heading), {"2 ## The Crossing"});
}

void EpubTest::linkedStyleSheetsAreRead() {
    const Document document = book(
        {{"part1.xhtml",
          "<link rel='stylesheet' href='s.css'/><p>In 2019<span class='n'>3</span> <span class='x'>not</span> lent."},
         {"s.css", ".n { vertical-align: super } /* old */ span.x { text-decoration: line-through }"}});
    QCOMPARE(standingText(document), "In 2019³ lent.");
}

QTEST_GUILESS_MAIN(EpubTest)
#include "test.moc"
