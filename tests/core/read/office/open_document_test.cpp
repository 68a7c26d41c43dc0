#include "core/read/formats.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"
#include "tests/support/places.h"

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

string tag(const string& name, const string& content = {}) {
    return "<" + name + ">" + content + "</" + name.substr(0, name.find(' ')) + ">";
}

string p(const string& content, const string& style = {}) {
    return tag("text:p text:style-name='" + style + "'", content);
}

string span(const string& style, const string& content) {
    return tag("text:span text:style-name='" + style + "'", content);
}

string item(const string& content) {
    return tag("text:list-item", content);
}

string cell(const string& content, const string& attributes = {}) {
    return tag("table:table-cell " + attributes, p(content));
}

string textStyle(const string& name, const string& properties) {
    return tag("style:style style:family='text' style:name='" + name + "'",
               "<style:text-properties " + properties + "/>");
}

const string styles =
    textStyle("struck", "style:text-line-through-style='solid'") + textStyle("hidden", "text:display='none'") +
    textStyle("up", "style:text-position='33% 58%'") + textStyle("down", "style:text-position='sub 58%'") +
    textStyle("large", "fo:font-size='150%'") + textStyle("signs", "style:font-name='Wingdings'") +
    "<style:style style:family='paragraph' style:name='P1' style:parent-style-name='Preformatted_20_Text'/>"
    "<style:style style:family='paragraph' style:name='Loop' style:parent-style-name='Loop'/>"
    "<text:list-style style:name='L'><text:list-level-style-number text:level='1' style:num-format='I' "
    "style:num-suffix='.'/>"
    "<text:list-level-style-number text:level='2' style:num-format='a' text:display-levels='2' "
    "style:num-suffix=')'/></text:list-style>"
    "<text:outline-style><text:outline-level-style text:level='1' style:num-format='1'/></text:outline-style>";

std::map<string, string> partsOf(const string& body, const string& margins = {}) {
    return {{"content.xml", tag("office:document-content", tag("office:body", tag("office:text", body)))},
            {"styles.xml",
             tag("office:document-styles",
                 tag("office:styles", styles) + tag("office:master-styles", tag("style:master-page", margins)))}};
}

Document read(const std::map<string, string>& parts) {
    return readDocument({"a.odt", zipped(parts), {}}, {});
}

void example(const char* name, const string& body, const char* text) {
    QTest::newRow(name) << q(body) << QString(text);
}

} // namespace

class OpenDocumentTest : public QObject {
    Q_OBJECT

private slots:
    void showsWhatWriterShows_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("text");
        example("white space",
                p("\n  " + span("", "a") + " " + span("", " b") + "<text:s text:c='2'/>c<text:tab/>d", "Loop"),
                "a b  c\td");
        example("runs",
                p(span("struck", "20") + "30" + span("up", "2") + " H" + span("down", "2") + span("hidden", "x") +
                  span("signs", "þ")),
                "~~20~~30² H₂~~x~~☑");
        example("numbered headings", "<text:h>a</text:h><text:h text:outline-level='2'>b</text:h><text:h>c</text:h>",
                "# 1 a\n\n## b\n\n# 2 c");
        example("hand-made headings", p(span("large", "Loans")) + p("Words of the body."),
                "# Loans\n\nWords of the body.");
        const string list = "text:list text:style-name='L'";
        example("lists",
                tag(list, item(p("a") + tag("text:list", item(p("b")) + item(p("c"))))) + p("x") +
                    tag(list + " text:continue-numbering='true'", item(p("d"))) + tag(list, item(p("e"))) +
                    tag("text:list", item(p("f"))),
                "I. a\n    I.a) b\n    I.b) c\n\nx\n\nII. d\nI. e\n- f");
        example("code", p("if a", "P1") + p("<text:s text:c='2'/>b", "P1"), "```\nif a\n  b\n```");
        example("notes and comments",
                p("30" + tag("text:note", tag("text:note-citation", "1") + tag("text:note-body", p("net"))) +
                  tag("office:annotation", tag("dc:creator", "Legal") + tag("dc:date", "2024") + p("why?"))) +
                    p("next"),
                "30[^1]\n\n[^1]: net\n\nComment (Legal): why?\n\nnext");
        example("tracked changes and the sources of indexes",
                tag("text:tracked-changes", p("old")) +
                    tag("text:table-of-content",
                        tag("text:table-of-content-source", p("x")) + tag("text:index-body", p("a"))),
                "a");
        example("a frame", p("host" + tag("draw:frame", tag("draw:text-box", p("boxed")) + tag("svg:desc", "x"))),
                "host\n\nboxed");
        example("boxes",
                tag("office:forms",
                    tag("form:form", "<form:checkbox form:id='c' form:label='Paid' form:current-state='checked'/>")) +
                    p("<draw:control draw:control='c'/> " +
                      tag("field:fieldmark field:type='vnd.oasis.opendocument.field.FORMCHECKBOX'")),
                "☒ Paid ☐");
        example("furigana", p(tag("text:ruby", tag("text:ruby-base", "本") + tag("text:ruby-text", "ほん")) + "を"),
                "本~~(ほん)~~を");
        const string icon = tag("draw:frame", "<draw:image/>" + tag("svg:title", "Yes"));
        example(
            "a table",
            tag("table:table",
                tag("table:table-header-rows", tag("table:table-row", cell("a", "table:number-columns-repeated='2'"))) +
                    tag("table:table-row", cell("Loft", "table:number-rows-spanned='2'") + cell("1")) +
                    tag("table:table-row", "<table:covered-table-cell/>" + cell(icon))),
            "| a | a |\n| --- | --- |\n| Loft | 1 |\n| Loft | Yes |");
    }

    void showsWhatWriterShows() {
        QFETCH(QString, body);
        QFETCH(QString, text);
        QCOMPARE(q(read(partsOf(body.toStdString())).text), text);
    }

    void marginsAreFurniture() {
        const Document document =
            read(partsOf(p("Rules", "Title"), tag("style:header", p("top")) + tag("style:footer", p("bottom"))));
        QCOMPARE(q(document.text), "top\n\n# Rules\n\nbottom");
        QCOMPARE(q(document.title), "Rules");
        QCOMPARE(document.blocks.front().kind, BlockKind::Furniture);
        QCOMPARE(document.blocks.back().kind, BlockKind::Furniture);
    }

    void aFormulaStandsInItsLine() {
        auto parts = partsOf(p("so " + tag("draw:frame", "<draw:object xlink:href='./Object 1'/><draw:image/>")));
        parts["Object 1/content.xml"] = tag("math", tag("semantics", tag("annotation", "a over b")));
        QCOMPARE(q(read(parts).text), "so a over b");
        parts["Object 1/content.xml"] =
            tag("math", tag("mfrac", tag("mrow", tag("msup", "<mi>a</mi><mn>2</mn>")) + "<mi>b</mi>"));
        QCOMPARE(q(read(parts).text), "so (a^2)/b");
    }

    void readsWhatLibreOfficeWrote() {
        const Document document = readDocument(loadSource(dataFile("office/rules.odt")), {});
        QCOMPARE(q(document.format), "odt");
        for (const char* part :
             {"# Lending rules", "~~20~~30 euros[^1]", "H₂O", "- ☒ Door", "    b. by mail", "| saw | Yes |"})
            QVERIFY2(q(document.text).contains(part), part);
    }

    void readsAFlatFile() {
        const string flat = tag("office:document", tag("office:body", tag("office:text", p("a"))));
        QCOMPARE(q(readDocument({"a.fodt", flat, {}}, {}).text), "a");
    }

    void saysWhyAFileCannotBeRead() {
        auto parts = partsOf(p("a"));
        parts["META-INF/manifest.xml"] = "<manifest:encryption-data/>";
        QVERIFY(q(errorOf([&] { read(parts); }).value().cause()).contains("encrypted"));
        QCOMPARE(errorOf([] { read({{"a.txt", "a"}}); }).value().code(), ErrorCode::Damaged);
    }
};

QTEST_GUILESS_MAIN(OpenDocumentTest)
#include "test.moc"
