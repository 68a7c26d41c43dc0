#include "core/read/html/parsing/tree.h"
#include "tests/core/read/blocks.h"

#include <stop_token>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

/// Each node with its place, on a line.
QString outline(const std::string& page, std::size_t pieceBytes) {
    const html::Tree tree(page, {512, pieceBytes}, {});
    QString lines;
    for (html::NodeId id = 0; id < tree.size(); ++id)
        lines += QString("%1%2 in %3 to %4\n")
                     .arg(q(tree[id].name), q(tree[id].text))
                     .arg(tree[id].parent)
                     .arg(tree[id].end);
    return lines;
}

} // namespace

class MeaningTest : public QObject {
    Q_OBJECT
private slots:
    void saysWhatThePageSays_data();
    void saysWhatThePageSays();
    void hiddenTextStaysAsFurniture();
    void everyHeaderRowIsMarked_data();
    void everyHeaderRowIsMarked();
    void piecesMakeTheSameTree();
    void aLongParseReportsProgressAndCanBeStopped();
};

void MeaningTest::saysWhatThePageSays_data() {
    QTest::addColumn<QString>("html");
    QTest::addColumn<QString>("standing");
    const auto row = [](const char* name, const char* html, const char* standing) {
        QTest::newRow(name) << html << standing;
    };
    row("struck out",
        "<p>Pay <del>20</del><ins>30</ins>,<s> not</s> <i style='TEXT-DECORATION:underline line-through'>a "
        "<b>b</b></i>c<h2><strike>Old</strike></h2>",
        "Pay 30, c");
    row("formatted by classes",
        "<style><!-- .c1{text-decoration:line-through}.c2,.c3{vertical-align:super}span.c4{display:none} --></style>"
        "<p><span class='c0 c1'>20</span>30<span class=c3>2</span><span class=c4>9</span>",
        "30²");
    row("a rule that another undoes",
        "<style>.a{display:none}.open .a{display:block}@media print{.b{display:none}}</style><p class=a>a<p class=b>b",
        "a b");
    row("hidden",
        "<p>a<span hidden>1</span><span style='DISPLAY: none !important'>2</span><i class='x sr-only'>3</i><i "
        "style='font-size:0'>4</i>"
        "<i style='opacity:0'>5</i><i style='position:absolute;left:-9999px'>6</i><div "
        "style='max-height:0;overflow:hidden'>7</div>",
        "a");
    row("tiny type around normal type", "<div style='font-size:0'><span class=big>a</span></div>", "a");
    row("faded in by a script", "<script></script><p>a<p style='opacity:0'>b", "a b");
    row("white on white", "<p>a<font color=white>1</font><p style='background:#000'><span style='color:#fff'>b</span>",
        "a b");
    row("white on what is not known", "<link rel=stylesheet href=a.css><p>a<p class=dark style='color:#fff'>b", "a b");
    row("raised and lowered",
        "<p>10<sup>6</sup> on the 4<sup>th</sup>, 1011<sub>2</sub>, 5<sup>(</sup><sup>1)</sup>, $30<span "
        "style='position:relative;top:-3pt'>2</span>",
        "10⁶ on the 4th, 1011₂, 5(1), $30²");
    row("footnote marks",
        "<p>2019<sup><a href=#a role=doc-noteref>3</a></sup> 2020<a href=#b>4</a> 2021<sup><a href=#c>[5]</a></sup> "
        "see <a href=#d>6</a>",
        "2019³ 2020⁴ 2021[5] see 6");
    row("MathML",
        "<p><math><msup><mn>10</mn><mn>4</mn></msup><mo>+</mo><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>",
        "10⁴+3 1/2");
    row("figures side by side",
        "<link rel=stylesheet href=a.css><script></script><p><span class=a>2025</span><span class=a>2h</span>",
        "2025 2h");
    row("a figure in two runs", "<p><span class=a>20</span><span class=b>25</span>", "2025");
    row("boxes",
        "<ul><li><input type=checkbox checked><p>a<li><label><input type=CHECKBOX>b</label></ul><div><div><input "
        "type=radio checked></div><div>c</div></div>"
        "<p>d <span role=checkbox aria-checked=false></span><p><font face=Wingdings>o</font> e",
        "- ☒ a - ☐ b ☒ c d ☐ ☐ e");
    row("icons in cells",
        "<table><tr><th>A<th>B<tr><td><img alt=Yes><td><svg><title>No</title></svg><tr><td><i class='fa fa-check'></i>"
        "<td><i></i><span class=sr-only>Soon</span><tr><td><img alt=Logo>x<td><input type=checkbox checked></table>",
        "| A | B | | --- | --- | | Yes | No | | ✓ | Soon | | x | ☒ |");
    row("accordions",
        "<h3><button aria-expanded=false aria-controls=a>One?</button><i>+</i></h3><div id=a hidden>Yes.</div>"
        "<button class=accordion>Two?</button><div class=panel style='display:none'><p>No, never on the days of the "
        "market.</div>"
        "<details><summary>Three?</summary>Maybe.</details>",
        "### One? + Yes. Two? No, never on the days of the market. Three? Maybe.");
    row("a closed menu",
        "<p>a<p><button aria-controls=m></button><ul id=m hidden><li><a href=/>Home</a></ul><h2>b</h2><div "
        "hidden>Old</div><p>c",
        "a ## b c");
    row("Confluence",
        "<ac:structured-macro ac:name=code><ac:parameter ac:name=language>sh</ac:parameter><ac:parameter "
        "ac:name=theme>x</ac:parameter>"
        "<ac:plain-text-body><![CDATA[a > <b>]]></ac:plain-text-body></ac:structured-macro><p>See <ac:link><ri:page "
        "ri:content-title='Hours'/></ac:link>."
        "<ac:task-list><ac:task><ac:task-id>7</ac:task-id><ac:task-status>complete</ac:task-status><ac:task-body>Lock</"
        "ac:task-body></ac:task></ac:task-list>",
        "```sh a > <b> ``` See Hours. - ☒ Lock");
    row("line numbers",
        "<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table><pre class=line-numbers><span class=lineno>1 "
        "</span>c\n<span style='user-select:none'>2</span>d <i>3</i></pre>",
        "``` a b ``` ``` c d 3 ```");
    row("line numbers beside the code", "<div><pre class=src-line-numbers>1\n2</pre><pre>a\nb</pre></div>",
        "``` a b ```");
    row("line ends in Chinese", "<p>三件工\n  <b>具</b>，\n借 期 a\nb 한\n글", "三件工具，借 期 a b 한 글");
    row("furigana", "<p><ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt></ruby>", "漢字");
    row("merged rows",
        "<table><tr><th>Room<th>Tool<th>Day<tr><td rowspan=2>Loft<td>saw<td rowspan=2>Mon<tr><td>drill<tr "
        "hidden><td>old</table>",
        "| Room | Tool | Day | | --- | --- | --- | | Loft | saw | Mon | | Loft | drill | Mon |");
}

void MeaningTest::saysWhatThePageSays() {
    QFETCH(QString, html);
    QFETCH(QString, standing);
    QCOMPARE(standingText(readAs("a.html", html.toStdString())), standing);
}

void MeaningTest::hiddenTextStaysAsFurniture() {
    const Document document =
        readAs("a.html", "<p>a <span hidden>b</span> c<div hidden><p>d<p>e</div><table><tr><th>1<th>2<tr><td>3<td>4<tr "
                         "hidden><td>f</table>");
    QVERIFY(document.text.starts_with("a ~~b~~ c"));
    QCOMPARE(blocksOf(document, BlockKind::Furniture), QStringList({"0 d e", "0 f"}));
}

void MeaningTest::everyHeaderRowIsMarked_data() {
    QTest::addColumn<QString>("rows");
    QTest::addColumn<int>("count");
    QTest::newRow("thead") << "<thead><tr><td>a<td>b<tr><td>c<td>d</thead><tr><th>e<th>f" << 2;
    QTest::newRow("th") << "<tr><td><th>a<tr><th>b<th>c<tr><th>d<td>e" << 2;
    QTest::newRow("corner that reaches down") << "<tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d" << 2;
    QTest::newRow("blank corner") << "<tr><td><td colspan=2>Year<tr><td><td>2020<td>2021" << 2;
    QTest::newRow("a group's title") << "<tr><th>a<th>b<tr><th colspan=2>c" << 1;
    QTest::newRow("plain") << "<tr><td>a<td>b<tr><td><td>d" << 1;
}

void MeaningTest::everyHeaderRowIsMarked() {
    QFETCH(QString, rows);
    QFETCH(int, count);
    const Document document = readAs("a.html", "<table>" + rows.toStdString() + "<tr><td>x<td>y<td>z</table>");
    // The line of dashes is marked too.
    QCOMPARE(blocksOf(document, BlockKind::Row).filter("1 |").size(), count + 1);
}

void MeaningTest::piecesMakeTheSameTree() {
    const std::string page =
        "<title>t</title><body "
        "class=a><div><h1>a</h1><p>b<b>c</b><p>d<ul><li>e<ul><li><p>f</ul><li>g</ul><x-y><table><thead><tr><th>h"
        "<tbody><tr><td><p>i<td><table><tr><td>j<tr><td><div>k</div></table><tr><td>l</table></x-y></"
        "div>m<dl><dt>n<dd>o<dt>p</dl>";
    for (std::size_t pieceBytes = 0; pieceBytes < page.size(); pieceBytes += 7)
        QCOMPARE(outline(page, pieceBytes), outline(page, page.size() * 2));
}

void MeaningTest::aLongParseReportsProgressAndCanBeStopped() {
    const std::string page = "<table>" + QString("<tr><td>1<td>2").repeated(60000).toStdString();
    std::stop_source stop;
    double reached = 0;
    const Work work{stop.get_token(), [&](std::string_view, double done) {
                        reached = done;
                        if (done > 0)
                            stop.request_stop();
                    }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument({"a.html", page, {}}, {}, work));
    QVERIFY(reached > 0 && reached < 0.5);
}

QTEST_GUILESS_MAIN(MeaningTest)
#include "test.moc"
