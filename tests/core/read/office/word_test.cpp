#include "core/read/formats.h"
#include "core/read/office/numbers/numerals.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

string tag(const string& name, const string& content = {}) {
    return "<" + name + ">" + content + "</" + name.substr(0, name.find(' ')) + ">";
}

string val(const string& name, const string& value) {
    return "<w:" + name + " w:val='" + value + "'/>";
}

string run(const string& text, const string& properties = {}) {
    return tag("w:r", tag("w:rPr", properties) + tag("w:t", text));
}

string para(const string& content, const string& properties = {}) {
    return tag("w:p", tag("w:pPr", properties) + content);
}

string line(const string& text, const string& properties = {}) {
    return para(run(text), properties);
}

string cell(const string& text, const string& properties = {}) {
    return tag("w:tc", tag("w:tcPr", properties) + line(text));
}

string mark(const string& type, const string& content = {}) {
    return tag("w:r", tag("w:fldChar w:fldCharType='" + type + "'", content));
}

string instruction(const string& text) {
    return tag("w:r", tag("w:instrText", text));
}

string math(const string& name, const string& text) {
    return tag("m:" + name, tag("m:r", tag("m:t", text)));
}

string style(const string& id, const string& name, const string& content = {}) {
    return tag("w:style w:styleId='" + id + "'", val("name", name) + content);
}

string numbered(int list, int level) {
    return tag("w:numPr", val("ilvl", std::to_string(level)) + val("numId", std::to_string(list)));
}

string level(int index, const string& format, const string& pattern, const string& more = {}) {
    return tag("w:lvl w:ilvl='" + std::to_string(index) + "'",
               val("start", "1") + val("numFmt", format) + val("lvlText", pattern) + more);
}

string list(int id, int definition, const string& overrides = {}) {
    return tag("w:num w:numId='" + std::to_string(id) + "'",
               val("abstractNumId", std::to_string(definition)) + overrides);
}

/// A document with styles and lists for the examples to use.
OfficeFile styledFile(const string& body) {
    const string styles =
        style("berschrift2", "heading 2") + style("Mine", "Mine", val("basedOn", "berschrift2")) +
        style("Contents", "TOC Heading", val("basedOn", "berschrift2") + tag("w:pPr", val("outlineLvl", "9"))) +
        style("Titel", "Title") + style("Src", "Source Code") + style("Secret", "Secret", tag("w:rPr", "<w:vanish/>")) +
        style("Loop", "Loop", val("basedOn", "Loop")) + style("Outline", "Outline", tag("w:pPr", numbered(1, 0))) +
        style("Clause", "Clause", tag("w:pPr", tag("w:numPr", val("numId", "1"))));
    const string numbering =
        tag("w:abstractNum w:abstractNumId='1'",
            level(0, "upperRoman", "%1.") + level(1, "lowerLetter", "%1.%2)", val("pStyle", "Clause")) +
                level(2, "decimal", "%1.%2.%3", "<w:isLgl/>" + val("lvlRestart", "0"))) +
        tag("w:abstractNum w:abstractNumId='2'", level(0, "bullet", "o")) +
        tag("w:abstractNum w:abstractNumId='4'", level(0, "bullet", "☒")) +
        tag("w:abstractNum w:abstractNumId='3'", val("numStyleLink", "Outline")) + list(1, 1) + list(2, 1) +
        list(3, 1, tag("w:lvlOverride w:ilvl='0'", val("startOverride", "9"))) +
        list(4, 1, tag("w:lvlOverride w:ilvl='0'", level(0, "ordinal", "%1:"))) + list(5, 2) + list(6, 3) + list(7, 4);
    return wordFile(body)
        .add("word/s.xml", "styles", officeXml("w:styles", styles))
        .add("word/n.xml", "numbering", officeXml("w:numbering", numbering));
}

Document read(const OfficeFile& file) {
    return readDocument({"a.docx", file.bytes(), {}}, {});
}

void example(const char* name, const string& body, const char* text, const char* warning = "") {
    QTest::newRow(name) << q(body) << QString(text) << QString(warning);
}

void addRunExamples() {
    example("tracked changes",
            para(run("a ") + tag("w:del", run("x")) + tag("w:ins", run("b")) + tag("w:moveFrom", run("y")) +
                 tag("w:moveTo", run(" c"))),
            "a b c");
    example("deleted paragraph mark", line("one ", tag("w:rPr", "<w:del/>")) + line("line"), "one line");
    example("content controls and links",
            tag("w:sdt",
                tag("w:sdtPr", val("alias", "x")) +
                    tag("w:sdtContent", para(tag("w:hyperlink", run("a")) + run(" ") + tag("w:smartTag", run("b"))))),
            "a b");
    example("nested fields",
            para(mark("begin") + instruction("IF ") + mark("begin") + instruction("PAGE") + mark("separate") +
                 run("7") + mark("end") + mark("separate") + run("yes") + mark("end")),
            "yes");
    example("a field that is never closed", para(mark("begin")) + line("kept"), "kept");
    example("form fields",
            para(mark("begin", tag("w:ffData", tag("w:checkBox", "<w:checked/>"))) + mark("end") +
                 mark("begin", tag("w:ffData", tag("w:ddList", val("result", "1") + val("listEntry", "a") +
                                                                   val("listEntry", "b")))) +
                 mark("end")),
            "☒b");
    example("a field without a result", para(run("x") + mark("begin") + instruction(" LISTNUM ") + mark("end")), "x",
            "1 field");
    example("hidden text",
            para(run("a") + run("x", "<w:vanish/>") + run("y", val("rStyle", "Secret")) + run("b", val("vanish", "0"))),
            "a~~xy~~b", "Hidden text");
    example("struck-out text",
            para(run("is ") + run("2", "<w:strike/>") + run("0", "<w:dstrike/>") + run("30", val("strike", "false"))),
            "is ~~20~~30");
    example("white and tiny type",
            para(run("a") + run("x", val("color", "FFFFFF")) + run("y", val("sz", "2")) +
                 run("b", val("color", "FFFFFF") + "<w:shd w:fill='000080'/>")),
            "a~~xy~~b", "Hidden text");
    example("white type over a page's colour", "<w:background/>" + para(run("a", val("color", "FFFFFF"))), "a");
    const string up = val("vertAlign", "superscript");
    example("raised and lowered text",
            para(run("4") + run("t", up) + run("h", up) + run(" H") + run("2", val("vertAlign", "subscript")) +
                 run("O 30") + run("2", val("position", "6")) + run(" 9") +
                 run("1", val("rStyle", "FootnoteReference"))),
            "4th H₂O 30² 9¹");
    example("runs that are moved by hand",
            para(run("H") + run("2", val("position", "-2") + val("sz", "16")) + run("O")) +
                para(run("20", val("position", "6")) + run("24", val("position", "6"))),
            "H₂O\n\n2024");
    const auto control = [](const string& checked) {
        return tag("w:sdt", tag("w:sdtPr", tag("w:checkbox", val("checked", checked))) + tag("w:sdtContent", run("o")));
    };
    example("check box controls", para(control("1") + control("0")), "☒☐");
    example("furigana",
            para(tag("w:r", tag("w:ruby", tag("w:rt", run("ほん")) + tag("w:rubyBase", run("本")))) + run("と") +
                 mark("begin") + instruction("EQ \\* jc2 \\o\\ad(\\s\\up 9(みず),水)") + mark("end")),
            "本~~(ほん)~~と水~~(みず)~~");
    example("a drop cap", line("M", "<w:framePr w:dropCap='drop'/>") + line("embers"), "Members");
    example("symbols and powers",
            para(run("5 m", "<w:rFonts w:ascii='Symbol'/>") + tag("w:r", "<w:sym w:font='Wingdings' w:char='F0FC'/>") +
                 run(" 10") + run("-3", val("vertAlign", "superscript"))),
            "5 μ✓ 10⁻³");
    example("an unknown symbol", para(run("a") + tag("w:r", "<w:sym w:font='Webdings' w:char='F021'/>")), "a",
            "1 symbol");
    example("bytes that are not UTF-8", line("a&#xD800;b"), "a\uFFFD\uFFFD\uFFFDb");
    example("equation",
            para(tag("m:oMath", tag("m:f", math("num", "a+b") + math("den", "2")) + tag("m:r", tag("m:t", "c=")) +
                                    tag("m:rad", tag("m:e", tag("m:sSup", math("e", "x") + math("sup", "n+1")))))),
            "(a+b)/2 c=√(x^(n+1))");
    const string box = tag("w:txbxContent", line("boxed"));
    example("a text box is read once",
            para(run("host") +
                 tag("w:r", tag("mc:AlternateContent", tag("mc:Choice Requires='wps'", tag("w:drawing", box)) +
                                                           tag("mc:Fallback", tag("w:pict", box))))),
            "host\n\nboxed");
    example("an unknown choice falls back",
            para(tag("w:r", tag("mc:AlternateContent", tag("mc:Choice Requires='w16se'", "<w16se:symEx/>") +
                                                           tag("mc:Fallback", tag("w:t", "😊"))))),
            "😊");
    example("a picture", para(run("a") + tag("w:r", tag("w:drawing", "<a:pic/>"))), "a", "1 picture");
}

void addBlockExamples() {
    example("headings by name, inheritance and outline level",
            line("a", val("pStyle", "berschrift2")) + line("b", val("pStyle", "Mine")) +
                line("c", val("pStyle", "Contents")) + line("d", val("outlineLvl", "2")) +
                line("e", val("pStyle", "Loop")),
            "## a\n\n## b\n\nc\n\n### d\n\ne");
    example("a numbered heading", line("a", val("pStyle", "Mine") + numbered(1, 0)), "## I. a");
    example("levels restart, unless told not to",
            line("a", numbered(1, 0)) + line("b", numbered(1, 1)) + line("c", numbered(1, 2)) +
                line("d", numbered(1, 0)) + line("e", val("pStyle", "Clause")) + line("f", numbered(1, 2)),
            "I. a\n    I.a) b\n        1.1.1 c\nII. d\n    II.a) e\n        2.1.2 f");
    example("lists share counts, and override them",
            line("a", numbered(1, 0)) + line("b", numbered(2, 0)) + line("c", numbered(3, 0)) +
                line("d", numbered(3, 0)) + line("e", numbered(4, 0)) + line("f", numbered(6, 0)) +
                line("g", numbered(5, 0)) + line("h", val("pStyle", "Outline") + numbered(0, 0)),
            "I. a\nII. b\nIX. c\nX. d\n11th: e\nXII. f\n- g\n\nh");
    example("a deleted item takes no number",
            para(tag("w:del", run("x")), numbered(1, 0) + tag("w:rPr", "<w:del/>")) + line("a", numbered(1, 0)),
            "I. a");
    const string courier = "<w:rFonts w:ascii='Courier New'/>";
    example("code by style", line("if a", val("pStyle", "Src")) + line("  b", val("pStyle", "Src")),
            "```\nif a\n  b\n```");
    example("code by font, and typewritten prose",
            para(run("x = 1", courier)) + line("and") + para(run("Dear Sir", courier)),
            "```\nx = 1\n```\n\nand\n\nDear Sir");
    example(
        "merged, late and deleted rows",
        tag("w:tbl", tag("w:tr", cell("a", val("gridSpan", "2")) + cell("b", val("vMerge", "restart"))) +
                         tag("w:tr", tag("w:trPr", val("gridBefore", "1")) + cell("c|d") + cell("", "<w:vMerge/>")) +
                         tag("w:tr", tag("w:trPr", "<w:del/>") + cell("x"))),
        "| a |  | b |\n| --- | --- | --- |\n|  | c\\|d | b |");
    example("a huge span", tag("w:tbl", tag("w:tr", cell("a", val("gridSpan", "2000000000")) + cell("b"))),
            "| a | b |\n| --- | --- |");
    const string inner = tag("w:tbl", tag("w:tr", cell("b") + cell("c")) + tag("w:tr", cell("d") + cell("e")));
    example("a nested table",
            tag("w:tbl", tag("w:tr", cell("a") + tag("w:sdt", tag("w:sdtContent", tag("w:tc", inner))))),
            "| a | b, c; d, e |\n| --- | --- |");
    example("a frame", tag("w:tbl", tag("w:tr", tag("w:tc", line("a", val("pStyle", "Mine")) + line("b")))),
            "## a\n\nb");
    example("a box for a bullet", line("a", numbered(7, 0)), "- ☒ a");
}

string row(const string& cells, const string& properties = {}) {
    return tag("w:tr", tag("w:trPr", properties) + cells);
}

void addTableExamples() {
    const auto heading = [](const string& text) { return tag("w:tc", line(text, val("pStyle", "Mine"))); };
    example("headings between the rows",
            tag("w:tbl", row(cell("Tool") + cell("Fee")) + row(heading("Wood")) + row(cell("saw") + cell("2")) +
                             row(cell("2.") + heading("Metal")) + row(cell("file") + cell("3"))),
            "## Wood\n\n| Tool | Fee |\n| --- | --- |\n| saw | 2 |\n\n## 2. Metal\n\n| Tool | Fee |\n| --- | --- |\n| "
            "file | 3 |");
    example("a heading beside its text",
            tag("w:tbl", row(heading("Aims") + cell("a")) + row(heading("Terms") + cell("b"))),
            "## Aims\n\na\n\n## Terms\n\nb");
    example("names of columns in a heading's style",
            tag("w:tbl", row(heading("a") + heading("b")) + row(cell("c") + cell("d"))),
            "| a | b |\n| --- | --- |\n| c | d |");
    const auto icon = [](const string& text) {
        return tag("w:tc", para(tag("w:r", tag("w:drawing", "<docPr descr='" + text + "'/>"))));
    };
    example("icons", tag("w:tbl", row(cell("a") + icon("Included") + icon("image1.png") + cell("b"))),
            "| a | Included | b |\n| --- | --- | --- |");
}

void addHandMadeHeadingExamples() {
    const auto sized = [](const string& text, int points) {
        return para(run(text, val("sz", std::to_string(2 * points))));
    };
    const auto bold = [](const string& text) { return para(run(text, "<w:b/>")); };
    const string text = line("Words of the body, which outweigh the rest.");
    const auto outline = [](const char* name, const string& body, string expected) {
        for (std::size_t at = expected.find('@'); at != string::npos; at = expected.find('@'))
            expected.replace(at, 1, "Words of the body, which outweigh the rest.");
        example(name, body, q(expected).replace("/", "\n\n").toUtf8().constData());
    };
    outline("larger type ranks higher",
            sized("Rules", 20) + sized("Loans", 14) + bold("Short") + text + bold("Long") + text + sized("Fees", 14) +
                text,
            "# Rules/## Loans/### Short/@/### Long/@/## Fees/@");
    outline("under a styled heading",
            line("Part", val("pStyle", "Mine")) + bold("1. One") + text + bold("1.1 Two") + text,
            "## Part/### 1. One/@/#### 1.1 Two/@");
    outline("two lines", bold("Article 1") + bold("Terms") + text + bold("Article 2") + text,
            "# Article 1 Terms/@/# Article 2/@");
    outline("bold sentences, captions and one bold remark",
            bold("Do not run.") + text + bold("Table 1 Fees") + text + bold("Thank you") + text,
            "Do not run./@/Table 1 Fees/@/Thank you/@");
    const string mixed = para(run("Words of the body, with ") + run("code", val("sz", "16")));
    outline("smaller words inside the body", line("For example") + mixed + line("Or") + mixed,
            "For example/Words of the body, with code/Or/Words of the body, with code");
    outline("a cover", sized("Report", 28) + sized("For the board", 18) + sized("Loans", 14) + text,
            "# Report/For the board/## Loans/@");
}

} // namespace

class WordTest : public QObject {
    Q_OBJECT

private slots:
    void showsWhatWordShows_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("warning");
        addRunExamples();
        addBlockExamples();
        addTableExamples();
        addHandMadeHeadingExamples();
    }

    void showsWhatWordShows() {
        QFETCH(QString, body);
        QFETCH(QString, text);
        QFETCH(QString, warning);
        const Document document = read(styledFile(body.toStdString()));
        QCOMPARE(q(document.text), text);
        QCOMPARE(document.warnings.size(), warning.isEmpty() ? 0U : 1U);
        QVERIFY(q(document.warnings).join("").contains(warning));
    }

    void rowsThatRepeatOnEachPageAreTheHeader() {
        const string names = row(cell("a") + cell("b"), "<w:tblHeader/>");
        const string data = row(cell("c") + cell("d"));
        QCOMPARE(countHeaderRows(read(wordFile(tag("w:tbl", names + names + data)))), 2U);
        QCOMPARE(countHeaderRows(read(wordFile(tag("w:tbl", names + data + data)))), 1U);
        QCOMPARE(countHeaderRows(read(wordFile(tag("w:tbl", names + names + names)))), 1U);
    }

    void writesNumerals() {
        QCOMPARE(q(office::numeral(1994, "lowerRoman")), "mcmxciv");
        QCOMPARE(q(office::numeral(28, "upperLetter")), "BB");
        QCOMPARE(q(office::numeral(7, "decimalZero")), "07");
        QCOMPARE(q(office::numeral(42, "ordinalText")), "Forty-second");
        QCOMPARE(q(office::numeral(21, "chineseCounting")), "二十一");
        QCOMPARE(q(office::numeral(2'000'000'000, "lowerLetter")), "2000000000");
    }

    void notesFollowTheirListAndEndnotesComeLast() {
        const auto reference = [](const string& kind) { return tag("w:r", "<w:" + kind + "Reference w:id='5'/>"); };
        const string body = para(run("a") + reference("footnote") + reference("endnote"), numbered(5, 0)) +
                            line("b", numbered(5, 0)) + para(run("c") + reference("comment")) + line("d");
        const Document document = read(
            styledFile(body)
                .add("f.xml", "footnotes",
                     officeXml("w:footnotes", tag("w:footnote w:id='5'", para(run("foot") + reference("footnote")))))
                .add("e.xml", "endnotes", officeXml("w:endnotes", tag("w:endnote w:id='5'", line("end"))))
                .add("c.xml", "comments",
                     officeXml("w:comments", tag("w:comment w:id='5' w:author='Legal'", line("why?")))));
        QCOMPARE(q(document.text), "- a[^1][^i]\n- b\n\n[^1]: foot\n\nc\n\nComment (Legal): why?\n\nd\n\n[^i]: end");
    }

    void shownHeadersAndFootersAreFurnitureOnce() {
        const string section = tag("w:sectPr", "<w:headerReference w:type='default' r:id='h.xml'/>"
                                               "<w:headerReference w:type='first' r:id='unused.xml'/>"
                                               "<w:footerReference w:type='default' r:id='f.xml'/>");
        const Document document = read(wordFile(line("a", section) + section)
                                           .add("h.xml", "header", officeXml("w:hdr", line("top")))
                                           .add("unused.xml", "header", officeXml("w:hdr", line("never")))
                                           .add("f.xml", "footer", officeXml("w:ftr", line("bottom"))));
        QCOMPARE(q(document.text), "top\n\na\n\nbottom");
        QCOMPARE(document.blocks[0].kind, BlockKind::Furniture);
        QCOMPARE(document.blocks[1].kind, BlockKind::Paragraph);
        QCOMPARE(document.blocks[2].kind, BlockKind::Furniture);
    }

    void theTitleThatPeopleSeeComesFirst() {
        QCOMPARE(q(read(styledFile(line("Seen", val("pStyle", "Titel"))).setTitle("Stored")).title), "Seen");
        QCOMPARE(q(read(styledFile(line("Part", val("pStyle", "Mine"))).setTitle("Stored")).title), "Stored");
        QCOMPARE(q(read(styledFile(line("Part", val("pStyle", "Mine"))).setTitle("Word Document")).title), "Part");
    }

    void importedFilesAreMergedOrNamed() {
        const Document document =
            read(wordFile("<w:altChunk r:id='a.html'/><w:altChunk r:id='b.docx'/><w:altChunk r:id='c.rtf'/>")
                     .add("a.html", "aFChunk", "<h2>Web</h2><p>page</p>")
                     .add("b.docx", "aFChunk", wordFile(line("inner")).bytes())
                     .add("c.rtf", "aFChunk", "{\\rtf1 lost}"));
        QCOMPARE(q(document.text), "## Web\n\npage\n\ninner");
        QVERIFY(q(document.warnings).join("").contains("1 imported file"));
    }

    void namesAndPrefixesDoNotMatter() {
        const OfficeFile file(
            "Text/Main%20Part.xml", "ms-word.template.macroEnabledTemplate",
            "<document xmlns='http://purl.oclc.org/ooxml/wordprocessingml/main'><body>"
            "<x:p xmlns:x='http://purl.oclc.org/ooxml/wordprocessingml/main'><r><t>found</t></r></x:p>"
            "</body></document>");
        const Document document = readDocument({"renamed.txt", file.bytes(), {}}, {});
        QCOMPARE(q(document.text), "found");
        QCOMPARE(q(document.format), "docx");
    }
};

QTEST_GUILESS_MAIN(WordTest)
#include "test.moc"
