#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "core/read/html/html.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <array>
#include <random>

using namespace chunkscope;
using test::errorOf;
using test::q;

namespace {

Document page(const std::string& bytes, const ReadOptions& options = {}) {
    return readDocument({"page.html", bytes, {}}, options);
}

QString textOf(const Document& document, bool furniture) {
    QStringList blocks;
    for (const Block& block : document.blocks)
        if (block.kind != BlockKind::Row && (block.kind == BlockKind::Furniture) == furniture)
            blocks << q(block.span.of(document.text));
    return blocks.join('\n');
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i)
        all += text;
    return all;
}

/// Paragraphs of running text that start with a word to look for.
QString prose(const QString& word, int paragraphs = 1) {
    return ("<p>" + word +
            " is where the ferry waits for the tide, and the crew load the last crates of plums before the evening "
            "crossing.</p>")
        .repeated(paragraphs);
}

QString links(const QString& word, int count = 5) {
    return "<ul>" + ("<li><a href='/other'>" + word + " and elsewhere</a>").repeated(count) + "</ul>";
}

const QString articleMeta = "<meta property='og:type' content='article'>";

} // namespace

class HtmlTest : public QObject {
    Q_OBJECT
private slots:
    void becomesMarkdown_data();
    void becomesMarkdown();
    void findsFurniture_data();
    void findsFurniture();
    void aQuotationOfAnEarlierPostIsFurniture();
    void followsDeclaredEncoding_data();
    void followsDeclaredEncoding();
    void refusesBytesThatAreNotTheEncoding();
    void takesItsTitle();
    void boundsNesting_data();
    void boundsNesting();
    void warnsOfTextThatIsElsewhere();
    void keepsEveryWordOfTagSoup();
    void stopsWhenCancelled();
    void keepsTheContentOfRealPages();
};

void HtmlTest::becomesMarkdown_data() {
    QTest::addColumn<QString>("html");
    QTest::addColumn<QString>("text");
    const auto row = [](const char* name, const char* html, const char* text) { QTest::newRow(name) << html << text; };
    row("inline tags", "<p>Do <b>not</b> op<i>en</i> it &amp; go.</p><script>var a=1</script>", "Do not open it & go.");
    row("comparisons", "<p>a < b and c > d <<!-- -->i>", "a < b and c > d <i>");
    row("line ends", "<p>one\r\n  two<br>three<br><br>four<pre>a\r\n b</pre>",
        "one two\nthree\n\nfour\n\n```\na\n b\n```");
    row("headings", "<h2>Tides<a href='#tides'>¶</a></h2><div role=heading aria-level=3>Neap</div>",
        "## Tides\n\n### Neap");
    row("bold lines", "<p><b>Item 1. Business</b><p>We carry plums across the strait by ferry.",
        "## Item 1. Business\n\nWe carry plums across the strait by ferry.");
    row("lists", "<ol start=4><li>a<ul><li><p>b</ul><li value=9>c<li>d</ol>", "4. a\n    - b\n9. c\n10. d");
    row("reversed list", "<ol reversed><li>a<li>b</ol>", "2. a\n1. b");
    row("code", "<pre><code class='language-py'>if a:\n  <b>b</b> &lt; 1</code></pre>", "```py\nif a:\n  b < 1\n```");
    row("table",
        "<table><caption>Stock</caption><tfoot><tr><td>sum<td>4</tfoot><tr><th>Part<th>No<tr><td>a|b<td><p>4<p>x</"
        "table>",
        "Stock\n\n| Part | No |\n| --- | --- |\n| a\\|b | 4 x |\n| sum | 4 |");
    row("spans", "<table><tr><th rowspan=2>A<th colspan=2>B<tr><td>c<td>d<tr><td>1<td>2<td>3</table>",
        "| A | B |  |\n| --- | --- | --- |\n|  | c | d |\n| 1 | 2 | 3 |");
    row("accounts",
        "<table><tr><td>Year<td><td "
        "colspan=2>2021<td><tr><td>Loss<td>&nbsp;<td>$<td>(5<td>)<tr><td>Tax<td><td><td>7</table>",
        "| Year | 2021 |\n| --- | --- |\n| Loss | $(5) |\n| Tax | 7 |");
    row("layout table", "<table><tr><td><h1>Top</h1><td>side<tr><td>left<td>right</table>",
        "# Top\n\nside\n\nleft\n\nright");
    row("bullet in a table", "<table><tr><td><p>•<td><p>Plums</table>", "• Plums");
    row("never shown", "<p>a<template><p>e</template><style>p{}</style>", "a");
    row("closed tab", "<p>a<div role=tabpanel hidden>b</div>", "a\n\nb");
    row("powers", "<p>10<sup>6</sup> on the 4<sup>th</sup>, <q>so</q>", "10⁶ on the 4th, “so”");
    row("formula", "<p>So <math><semantics><mi>x</mi><annotation>x^2</annotation></semantics></math>.", "So x^2.");
    row("drawing", "<p>a <svg><title>icon</title><path d='M0'/><text>label</text></svg> b", "a label b");
    row("drawing left open", "<svg><defs><g><path><path></defs></svg>a", "a");
    row("XHTML",
        "<?xml version='1.0'?><html><head><script src='a'/><title/></head><body><p>a<![CDATA[<&>]]></p></body></html>",
        "a<&>");
    row("script that writes one", "<script><!-- w('<script></script>'); //--></script>a", "a");
    row("external entity", "<!DOCTYPE html SYSTEM 'page.dtd'><p>&part;&outside;", "∂&outside;");
}

void HtmlTest::becomesMarkdown() {
    QFETCH(QString, html);
    QFETCH(QString, text);
    QCOMPARE(q(page(html.toStdString()).text), text);
}

// Every KEEP must be content, and every DROP furniture.
void HtmlTest::findsFurniture_data() {
    QTest::addColumn<QString>("html");
    const auto row = [](const char* name, const QString& html) { QTest::newRow(name) << html; };
    const QString body = "<h1>KEEP</h1>" + prose("KEEP", 6);
    row("landmarks", "<header><a href=/>DROP</a></header><nav>DROP</nav><div>" + body + "</div><aside>" +
                         prose("DROP") + "</aside><footer>" + prose("DROP") + "</footer>");
    row("names",
        "<div class=cookieNotice>" + prose("DROP") + "</div><div>" + body + "</div><div id=site-footer>DROP</div>");
    row("link farm",
        "<div>" + links("DROP") + "</div><div>" + body + "</div><div><h3>DROP</h3>" + links("DROP") + "</div>");
    row("outside main", "<div>DROP</div><main>" + body + "</main>" + prose("DROP"));
    row("misleading wrapper", "<div class='sidebar-layout'><form><div>" + body + "</div></form></div><nav>DROP</nav>");
    row("news", articleMeta + "<div><h1>KEEP</h1><div class=byline>DROP</div><div class=text>" + prose("KEEP", 3) +
                    "<p><a href=/x>DROP: read more</a><div class=ad>DROP</div></div><div class=text>" +
                    prose("KEEP", 2) + "</div></div><div>" +
                    ("<div><h3><a href=/y>DROP</a></h3>" + prose("DROP") + "</div>").repeated(4) +
                    "</div><div id=comments>" + prose("DROP", 20) + "</div>");
    row("manual on the web's own subjects", "<main>" + body + "<section id=cookies><h2>KEEP</h2>" + prose("KEEP") +
                                                "</section><div id=navigation><h2>KEEP</h2>KEEP</div>"
                                                "<aside class=footnote>KEEP</aside><div class=sidebar>" +
                                                prose("KEEP") +
                                                "</div><pre><span class=comment>KEEP</span></pre>"
                                                "<p>Press <button>KEEP</button> now.<h2>KEEP</h2>" +
                                                links("KEEP") + "</main>");
    row("manual that calls itself an article",
        articleMeta + "<nav>DROP</nav><div><h1>KEEP</h1><p>KEEP<section><h2>KEEP</h2>" + prose("KEEP", 9) +
            "</section><section><h2>KEEP</h2><pre>KEEP</pre>" + links("KEEP") +
            "</section><section><h2>KEEP</h2>KEEP</section></div>");
    row("wiki", "<main><h1>KEEP</h1><div class=toc>" + links("DROP") + "</div>" + prose("KEEP", 6) +
                    "<h2>KEEP<span class=editsection>[<a href=/e>DROP</a>]</span></h2>" + links("KEEP") + "</main>");
    const QString posts =
        ("<div class=post><p><a href=/u>KEEP</a><div class=message>" + prose("KEEP", 2) + "</div></div>").repeated(4);
    row("forum", "<nav>DROP</nav><div>" + posts + "</div>");
    row("forum that calls itself an article", articleMeta + "<nav>DROP</nav><div>" + posts + "</div>");
    const auto post = [](const QString& text) {
        return "<div class=post><div class=user><a href=/members/7>KEEP</a><p>DROP: 12 "
               "posts</div><p><time>KEEP</time><div class=text>" +
               text + "</div><div class=signature>" + prose("DROP") + "</div><a href=#r>DROP</a></div>";
    };
    row("thread", "<h1>KEEP</h1><p>DROP<div>" + post(prose("KEEP", 3) + "<p>KEEP") + post(prose("KEEP also", 3)) +
                      post("<p>KEEP") + "</div><p>DROP");
    const QString site = "<script></script><nav>" + links("DROP") + "</nav>";
    row("product", "<meta property=og:type content=product>" + site + "<div><p>DROP</p><div>" + body.left(13) +
                       prose("KEEP") + prose("KEEP too") + prose("KEEP three") + prose("KEEP four") +
                       "<p><a href=/cart>DROP</a></div><div id=reviews>" + prose("DROP") +
                       "</div><div><h2>You may also like</h2>" + prose("DROP it") + "</div></div>");
    row("landing page that calls itself an article",
        articleMeta + site + "<h1>KEEP</h1><div class=one><div>" + prose("KEEP", 4) + "</div></div>" +
            ("<div class=carousel><h2>KEEP</h2>" + prose("KEEP", 2) + "</div>").repeated(3));
    row("entries with headers",
        site + "<main>" +
            QString("<article><header><h2><a href=/a>KEEP the plums dry</a></h2></header></article>").repeated(6) +
            "</main>");
    row("a dialog with more prose than the page",
        "<h1>KEEP</h1>" + prose("KEEP") + "<div role=dialog>" + prose("DROP", 9) + "</div>");
    row("discussion", "<div>" + body + "</div><div class=comments>" + prose("KEEP", 3) + "</div>");
    row("index", "<nav>DROP</nav><h1>KEEP</h1>" + links("KEEP", 30) + "<footer>DROP</footer>");
    row("contents page", "<h1>KEEP</h1><div class=toc>" + links("KEEP", 30) + "</div>");
    row("nothing but navigation", "<nav>" + links("KEEP") + "</nav>");
    row("hidden until a script runs", "<script></script><div style='display:none'>" + body + "</div>");
}

void HtmlTest::aQuotationOfAnEarlierPostIsFurniture() {
    const auto post = [](const QString& text) {
        return "<div class=post><p><a href=/u/7>Ann</a><div class=text>" + text + "</div></div>";
    };
    const QString thread = post(prose("First")) + post("<blockquote>" + prose("First") + prose("Elsewhere") +
                                                       "</blockquote>" + prose("Second"));
    const QString content = textOf(page(thread.toStdString()), false);
    QCOMPARE(content.count("First"), 1);
    QVERIFY(content.contains("Elsewhere") && content.contains("Second"));
}

void HtmlTest::findsFurniture() {
    QFETCH(QString, html);
    const Document document = page(html.toStdString());
    const QString content = textOf(document, false);
    const QString furniture = textOf(document, true);
    QVERIFY2(content.count("KEEP") == html.count("KEEP"), qPrintable(furniture));
    QVERIFY2(furniture.count("DROP") == html.count("DROP"), qPrintable(content));
}

void HtmlTest::followsDeclaredEncoding_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("text");
    const auto row = [](const char* name, const char* bytes, const char* text) {
        QTest::newRow(name) << QByteArray(bytes) << text;
    };
    row("Latin-1 means Windows-1252", "<meta charset=ISO-8859-1>\x80 \xE9", "€ é");
    row("http-equiv", "<META HTTP-EQUIV='Content-Type' CONTENT='text/html; charset=koi8-r'>\xC4\xC1", "да");
    row("GB2312 means GBK", "<meta charset='gb2312'>\x81\x40", "丂");
    row("Shift JIS", "<meta charset='x-sjis'>\x87\x40", "①");
    row("Korean", "<meta charset='euc-kr'>\x81\x41", "갂");
    row("Big5", "<meta charset='big5'>\xA4\x40", "一");
    row("Thai", "<meta charset='tis-620'>\xA1\x85", "ก…");
    row("Greek", "<meta charset=x-cp1253>\xE1", "α");
    row("Ukrainian Macintosh", "<meta charset=x-mac-ukrainian>\x80", "А");
    row("XML declaration", "<?xml version='1.0' encoding='iso-8859-2'?><p>\xB1", "ą");
    row("mark before meta", "\xEF\xBB\xBF<meta charset=latin1>é", "é");
    row("UTF-16 that is not", "<meta charset=utf-16>é", "é");
    row("unknown label", "<meta charset=none>é", "é");
    row("in a comment or script", "<!-- <meta charset=latin1> --><script>'<meta charset=latin1>'</script>é", "é");
}

void HtmlTest::followsDeclaredEncoding() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, text);
    QCOMPARE(q(page(bytes.toStdString()).text), text);
}

void HtmlTest::refusesBytesThatAreNotTheEncoding() {
    const std::string bytes = "<meta charset=utf-8><p>caf\xE9 noir";
    QCOMPARE(errorOf([&] { page(bytes); }).value().code(), ErrorCode::Encoding);
    QCOMPARE(q(page(bytes, {.encoding = "windows-1252"}).text), "café noir");
}

void HtmlTest::takesItsTitle() {
    QCOMPARE(q(page("<title> Tides &amp;\n ferries </title><h1>Harbour</h1>").title), "Tides & ferries");
    QCOMPARE(q(page("<title>Tides | Harbour News</title><h1>Tides</h1>").title), "Tides");
    QCOMPARE(q(page("<svg><title>icon</title></svg><h1>Tides</h1>").title), "Tides");
}

void HtmlTest::boundsNesting_data() {
    QTest::addColumn<QString>("unit");
    QTest::addColumn<bool>("nests");
    for (const char* unit :
         {"<div>x", "<b>x", "<ul><li>x", "<table><tr><td>x", "<my-tag>x", "<span><div>x</span>", "<div/>x"})
        QTest::newRow(unit) << unit << true;
    for (const char* unit : {"<p>x", "<li>x", "<dt>x<dd>", "<tr><td>x", "<option>x", "<br><img>x", "<a href=a>x",
                             "<h2>x", "<p><font size=2>x", "<div><b></div>x", "<my-a><my-b></my-a>x", "<b><p>x</b></p>",
                             "<svg><path/></svg>x", "<!-- <div> -->x", "<i title='<div>'>x</i>"})
        QTest::newRow(unit) << unit << false;
}

void HtmlTest::boundsNesting() {
    QFETCH(QString, unit);
    QFETCH(bool, nests);
    const std::string bytes = repeated(unit.toStdString(), 600);
    if (nests) {
        const Error error = errorOf([&] { page(bytes); }).value();
        QCOMPARE(error.code(), ErrorCode::Limit);
        QVERIFY(q(error.what()).contains("limit of 512") && q(error.what()).contains("--max-nesting"));
    }
    QCOMPARE(q(page(bytes, {.maxNesting = nests ? 2000U : 512U}).text).count('x'), 600);
}

void HtmlTest::warnsOfTextThatIsElsewhere() {
    QVERIFY(q(page("<frameset><frame src=a.html></frameset>").warnings.at(0)).contains("frames"));
    QVERIFY(q(page("<div id=app></div><script src=app.js></script>").warnings.at(0)).contains("scripts"));
    QVERIFY(page("<p>a<script></script>").warnings.empty());
}

void HtmlTest::keepsEveryWordOfTagSoup() {
    const QStringList tags =
        QString("p div b a table tr td th caption colgroup col tbody select option svg math mi foreignObject li ol h1 "
                "pre form button nav br hr html body frameset isindex nobr object noscript input x-y")
            .split(' ');
    std::mt19937 random(4);
    for (int round = 0; round < 3000; ++round) {
        QString soup;
        for (int i = 0; i < 40; ++i) {
            const QString& tag = tags[static_cast<int>(random() % tags.size())];
            soup += std::array<QString, 4>{"<" + tag + ">", "<" + tag + ">", "</" + tag + ">", "Ж"}[random() % 4];
        }
        const Document document = page(soup.toStdString());
        QVERIFY2(q(document.text).count("Ж") == soup.count("Ж"), qPrintable(soup));
        for (const Block& block : document.blocks)
            QCOMPARE(trimmed(document.text, block.span), block.span);
    }
}

void HtmlTest::stopsWhenCancelled() {
    std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled, webPageDocument("<p>a", {}, {stop.get_token()}));
}

void HtmlTest::keepsTheContentOfRealPages() {
    REQUIRE_CORPUS();
    const Document filing = readDocument(loadSource(test::corpusFile("html/structure/example-10k.html")), {});
    QVERIFY(textOf(filing, true).size() * 100 < textOf(filing, false).size());
    const Document wiki = readDocument(loadSource(test::corpusFile("html/structure/wiki_duck.html")), {});
    QCOMPARE(q(wiki.title), "Duck");
    QVERIFY(textOf(wiki, false).contains("## See also"));
    QVERIFY(textOf(wiki, true).contains("Privacy policy"));
}

QTEST_GUILESS_MAIN(HtmlTest)
#include "test.moc"
