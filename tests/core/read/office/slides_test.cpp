#include "core/read/formats.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

string para(const string& text, const string& properties = {}) {
    return "<a:p>" + properties + "<a:r><a:t>" + text + "</a:t></a:r></a:p>";
}

string run(const string& text, const string& attributes, const string& properties = {}) {
    return "<a:r><a:rPr " + attributes + ">" + properties + "</a:rPr><a:t>" + text + "</a:t></a:r>";
}

string shape(const string& paragraphs, const string& placeholder = {}, const string& place = {}) {
    return "<p:sp><p:nvSpPr><p:nvPr>" + (placeholder.empty() ? "" : "<p:ph " + placeholder + "/>") +
           "</p:nvPr></p:nvSpPr><p:spPr>" + place + "</p:spPr><p:txBody>" + paragraphs + "</p:txBody></p:sp>";
}

string at(int x, int y) {
    return "<a:xfrm><a:off x='" + std::to_string(x) + "' y='" + std::to_string(y) +
           "'/><a:ext cx='9' cy='9'/></a:xfrm>";
}

string slide(const string& shapes, const string& root = "p:sld", const string& more = {}) {
    return officeXml(root, "<p:cSld><p:spTree>" + shapes + "</p:spTree></p:cSld>" + more);
}

/// The slides are named "1", "2" and so on.
OfficeFile deck(const std::vector<string>& slides) {
    string list;
    for (std::size_t i = 1; i <= slides.size(); ++i)
        list += "<p:sldId id='256' r:id='" + std::to_string(i) + "'/>";
    OfficeFile file("ppt/presentation.xml", "presentationml",
                    officeXml("p:presentation", "<p:sldIdLst>" + list + "</p:sldIdLst><p:sldSz cx='120' cy='90'/>"));
    for (std::size_t i = slides.size(); i > 0; --i)
        file.add(std::to_string(i), "slide", slides[i - 1]);
    return file;
}

Document read(const OfficeFile& file, const ReadOptions& options = {}) {
    return readDocument({"a.pptx", file.bytes(), {}}, options);
}

string frame(const string& content) {
    return "<p:graphicFrame><a:graphic><a:graphicData>" + content + "</a:graphicData></a:graphic></p:graphicFrame>";
}

string point(int index, const string& value) {
    return "<c:pt idx='" + std::to_string(index) + "'><c:v>" + value + "</c:v></c:pt>";
}

} // namespace

class SlidesTest : public QObject {
    Q_OBJECT

private slots:
    void slidesArePagesThatOpenWithTheirTitles() {
        const Document document =
            read(deck({slide(shape(para("body")) + shape(para("First"), "type='ctrTitle'")), slide(""),
                       slide("<p:grpSp><p:grpSp>" + shape(para("deep")) + "</p:grpSp></p:grpSp>", "p:sld show='0'")}));
        QCOMPARE(q(document.text), "# First\n\nbody\n\ndeep");
        QCOMPARE(q(document.title), "First");
        QCOMPARE(pageAt(document, document.text.find("body")), 1U);
        QCOMPARE(pageAt(document, document.text.find("deep")), 3U);
        QCOMPARE(q(document.warnings), {"The text includes 1 slide that the slide show skips."});
    }

    void columnsStayTogetherAndUpperShapesComeFirst() {
        const string shapes = shape(para("b"), "", at(0, 20)) + shape(para("a"), "", at(0, 0)) +
                              shape(para("c"), "", at(20, 0)) + shape(para("d"), "", at(20, 20));
        QCOMPARE(q(read(deck({slide(shapes)})).text), "a\n\nb\n\nc\n\nd");
    }

    void bulletsAndFixedTextComeFromLayoutAndMaster() {
        const string roman = "<a:pPr lvl='1'><a:buAutoNum type='romanLcParenR' startAt='3'/></a:pPr>";
        const string shapes = shape(para("plain"), "idx='2'") + shape(para("7"), "type='sldNum' idx='9'") +
                              shape(para("a") + para("b", roman) + para("c", roman), "idx='1'");
        const string unmarked = "<a:lstStyle><a:lvl1pPr><a:buNone/></a:lvl1pPr></a:lstStyle>";
        const string styles = "<p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar/></a:lvl1pPr></p:bodyStyle></p:txStyles>";
        const Document document = read(
            deck({slide(shapes)})
                .add("layout", "slideLayout", slide(shape(unmarked + para("Click to edit"), "idx='2'"), "p:sldLayout"),
                     "1")
                .add("master", "slideMaster", slide(shape(para("Confidential")), "p:sldMaster", styles), "layout"));
        QCOMPARE(q(document.text), "plain\n\n- a\n    iii) b\n    iv) c\n\n7\n\nConfidential");
        QCOMPARE(document.blocks.at(4).kind, BlockKind::Furniture);
        QCOMPARE(document.blocks.at(5).kind, BlockKind::Furniture);
    }

    void readsTablesChartsAndSmartArt() {
        const auto cell = [](const string& text, const string& attributes = {}) {
            return "<a:tc " + attributes + "><a:txBody>" + para(text) + "</a:txBody></a:tc>";
        };
        const string table = "<a:tbl><a:tr>" + cell("wide", "gridSpan='2'") + cell("covered", "hMerge='1'") +
                             "</a:tr><a:tr>" + cell("a") + cell("b") + "</a:tr></a:tbl>";
        const string chart =
            "<c:chart><c:title><c:tx><c:rich>" + para("Share") +
            "</c:rich></c:tx></c:title><c:plotArea><c:pieChart><c:ser><c:tx><c:v>2025</c:v></c:tx>"
            "<c:cat><c:strRef><c:strCache>" +
            point(0, "North") + point(2000000000, "South") +
            "</c:strCache></c:strRef></c:cat><c:val><c:numRef><c:numCache><c:formatCode>0%</c:formatCode>" +
            point(0, "0.25") + "</c:numCache></c:numRef></c:val></c:ser></c:pieChart></c:plotArea></c:chart>";
        const string diagram = "<dataModel><ptLst><pt modelId='2'><t>" + para("child") +
                               "</t></pt><pt modelId='1'><t>" + para("parent") +
                               "</t></pt><pt modelId='0' type='doc'/></ptLst><cxnLst><cxn srcId='0' destId='1'/>"
                               "<cxn srcId='1' destId='2'/><cxn srcId='2' destId='1'/></cxnLst></dataModel>";
        const Document document =
            read(deck({slide(frame(table) + frame("<c:chart r:id='chart'/>") + frame("<relIds r:dm='art'/>"))})
                     .add("chart", "chart", officeXml("c:chartSpace", chart), "1")
                     .add("art", "diagramData", diagram, "1"));
        QCOMPARE(q(document.text),
                 "| wide |  |\n| --- | --- |\n| a | b |\n\nShare\n\n"
                 "|  | 2025 |\n| --- | --- |\n| North | 25% |\n| South |  |\n\n- parent\n    - child");
    }

    void readsNotesAndBothKindsOfComment() {
        const string thread = "<cmLst><cm authorId='{A}'><replyLst><reply authorId='0'><txBody>" + para("Yes") +
                              "</txBody></reply></replyLst><txBody>" + para("Sure?") + "</txBody></cm></cmLst>";
        const Document document = read(
            deck({slide("")})
                .add("notes", "notesSlide",
                     slide(shape(para("Speak up"), "type='body'") + shape(para("1"), "type='sldNum'"), "p:notes"), "1")
                .add("old", "comments", "<cmLst><cm authorId='0'><text>Shorten</text></cm></cmLst>", "1")
                .add("new", "comments", thread, "1")
                .add("a1", "commentAuthors", "<cmAuthorLst><cmAuthor id='0' name='Sales'/></cmAuthorLst>")
                .add("a2", "authors", "<authorLst><author id='{A}' name='Legal'/></authorLst>"));
        QCOMPARE(q(document.text),
                 "Notes: Speak up\n\nComment (Sales): Shorten\n\nComment (Legal): Sure?\n\nComment (Sales): Yes");
    }

    void warnsOfWhatIsNotRead() {
        const string hidden =
            "<p:sp><p:nvSpPr><p:cNvPr hidden='1'/></p:nvSpPr><p:txBody>" + para("x") + "</p:txBody></p:sp>";
        const Document document = read(deck({slide(hidden + "<p:pic/>" + frame("<p:oleObj><p:pic/></p:oleObj>")), ""}));
        QCOMPARE(q(document.text), "~~x~~");
        QCOMPARE(document.blocks.at(0).kind, BlockKind::Furniture);
        for (const char* words : {"1 picture", "1 embedded object", "1 part", "1 hidden shape"})
            QVERIFY2(q(document.warnings).join("").contains(words), words);
    }

    void runsKeepTheirMeaning() {
        const string runs = run("20", "strike='sngStrike'") + run("30", "strike='noStrike'") +
                            run("2", "baseline='30000'") + run(" H", "") + run("2", "baseline='-25000'") +
                            run("x", "", "<a:noFill/>") + run("ü", "", "<a:latin typeface='Wingdings'/>");
        const string box = "<a:pPr><a:buFont typeface='Wingdings'/><a:buChar char='þ'/></a:pPr>";
        const string shapes =
            shape("<a:p>" + runs + "</a:p>" + para("done", box)) + shape(para("aside"), "", at(130, 0));
        QCOMPARE(q(read(deck({slide(shapes)})).text), "~~20~~30² H₂~~x~~✓\n\n- ☑ done\n\n~~aside~~");
    }

    void theLargeLineAtTheTopIsTheTitle() {
        const auto box = [](const string& text, int points, int x, int y) {
            return shape("<a:p>" + run(text, "sz='" + std::to_string(100 * points) + "'") + "</a:p>", "", at(x, y));
        };
        const auto textOf = [](const string& shapes) { return q(read(deck({slide(shapes)})).text); };
        QCOMPARE(textOf(box("the body", 18, 0, 40) + box("Loans", 28, 0, 10) + box("45%", 60, 20, 10) +
                        box("tag", 10, 0, 0)),
                 "# Loans\n\ntag\n\nthe body\n\n45%");
        QCOMPARE(textOf(box("Welcome", 44, 0, 40) + box("to the desk", 20, 0, 60)), "# Welcome\n\nto the desk");
        QCOMPARE(textOf(box("For", 24, 0, 0) + box("Not", 24, 20, 0) + box("the body", 18, 0, 40)),
                 "For\n\nNot\n\nthe body");
    }

    void aTableTakesItsMergedLabelsAndTheIconsOverIt() {
        const auto row = [](const string& first, const string& attributes, const string& second) {
            return "<a:tr h='10'><a:tc " + attributes + "><a:txBody>" + para(first) +
                   "</a:txBody></a:tc><a:tc><a:txBody>" + para(second) + "</a:txBody></a:tc></a:tr>";
        };
        const string table =
            "<p:graphicFrame><p:xfrm><a:off x='0' y='0'/><a:ext cx='20' cy='30'/></p:xfrm><a:graphic><a:graphicData>"
            "<a:tbl><a:tblGrid><a:gridCol w='10'/><a:gridCol w='10'/></a:tblGrid>" +
            row("Room", "", "Open") + row("Loft", "rowSpan='2'", "no") + row("", "vMerge='1'", "") +
            "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>";
        const string icon =
            "<p:pic><p:nvPicPr><p:cNvPr descr='Yes'/></p:nvPicPr><p:spPr>" + at(10, 20) + "</p:spPr></p:pic>";
        QCOMPARE(q(read(deck({slide(table + icon)})).text),
                 "| Room | Open |\n| --- | --- |\n| Loft | no |\n| Loft | Yes |");
    }

    void thePageLimitHolds() {
        const auto error = errorOf([] { read(deck({slide(""), slide("")}), {.maxPages = 1}); });
        QVERIFY(error && error->code() == ErrorCode::Limit);
    }
};

QTEST_GUILESS_MAIN(SlidesTest)
#include "test.moc"
