#include "core/base/utf8.h"
#include "tests/core/read/blocks.h"

#include <array>
#include <random>

using namespace chunkscope;
using namespace chunkscope::test;

class MarkupTest : public QObject {
    Q_OBJECT
private slots:
    void findsHeadings_data();
    void findsHeadings();
    void takesTheTitle();
    void findsFurniture_data();
    void findsFurniture();
    void anHtmlTableHasRows();
    void blocksAndFurnitureAreInOrder();
};

void MarkupTest::findsHeadings_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("headings");
    const auto row = [](const char* what, const char* name, const char* text, const QStringList& headings) {
        QTest::newRow(what) << name << text << headings;
    };
    row("YAML after a comment", "a.md", "---\n# made\n\ntags:\n- a\n---\n# One", {"1 One"});
    row("a rule and a heading", "a.md", "---\n# One\nSome words.\n\n---\n", {"1 One"});
    row("TOML", "a.md", "+++\n# made\na = 1\n+++\n## One", {"2 One"});
    row("formulas", "a.md",
        "$$\na\n=\n\nb\n-\n$$\n\n\\[\nc\n=\n\\]\n\nSo $$\nd\n=\ne$$\n\n\\begin{align}\nf\n=\n\\end{align}\n\nOne\n=",
        {"1 One"});
    row("dollars that are no formula", "a.md", "```\necho $$\n```\n# One\n$$\n\n# Two\n$$", {"1 One", "1 Two"});
    row("components", "a.mdx",
        "<Steps>\n## One\n</Steps>\n<Tabs\n  on={() => a > 1}>\n  <Tab>\n    ## Two\n\n    ```\n    # code\n    ```\n  "
        "</Tab>\n</Tabs>\n<div>\n## Three\n</div>",
        {"2 One", "2 Two", "2 Three"});
    row("HTML", "a.md",
        "<div><h1><img src=a></h1>\n<h2 id=a>\n\nOne\n</h2>Words</div>\n\nUse "
        "`<h3>x</h3>`.\n\n<!--\n<h2>Gone</h2>\n-->",
        {"2 One"});
    row("bold lines", "a.md",
        "**1. One**\n\nWords.\n\n__1.1 Two__\nMore words.\n\n**Never do this.**\n\n**A** and **B**\n\n**Last**",
        {"1 1. One", "2 1.1 Two"});
    row("bold labels", "a.md",
        "# A\n\n**Note:**\n\nx\n\n**Example**\n\nx\n\n## B\n\n**Example**\n\nx\n\n**Fees**\n\nx\n\n**Example**\n\nx",
        {"1 A", "2 B", "3 Fees"});
    row("no space", "a.md", "##One\nWords.\n\n#hashtag\n\n#1 seller", {"2 One"});
    row("reStructuredText", "a.rst",
        "#####\n One\n#####\n\n.. _two:\n\nTwo\n~~~\nWords::\n\n  Code\n  "
        "----\n\n----\n\nThree\n#####\n\nFour\n~~~~\n\nA short line\n\nWords.",
        {"1 One", "2 Two", "3 Three", "2 Four"});
    row("AsciiDoc", "a.adoc",
        "= One\n:toc:\n\n[[two]]\n== Two\n\n[source]\n----\n\n== Code\n----\n\n////\n== "
        "Gone\n////\n====\nx\n====\n\nThree\n~~~~~\n\n.Title\n------\nx\n------",
        {"1 One", "2 Two", "3 Three"});
}

void MarkupTest::findsHeadings() {
    QFETCH(QString, name);
    QFETCH(QString, text);
    QFETCH(QStringList, headings);
    for (const QString& saved : {text, QString(text).replace("\n", "\r\n")}) {
        const Document document = readAs(name.toStdString(), saved.toStdString());
        QCOMPARE(q(document.text), saved);
        QStringList found;
        for (const Block& block : document.blocks)
            if (block.kind == BlockKind::Heading)
                found << QString::number(block.level) + ' ' + q(headingText(document, block));
        QCOMPARE(found, headings);
    }
}

void MarkupTest::takesTheTitle() {
    for (const char* text :
         {"---\n# made\ntitle: Saws # a note\n---\n", "+++\ntitle = 'Saws'\n[menu]\ntitle = 'x'\n+++\n",
          "---\ntitle: >-\n  Saws\nby: x\n---\n", "import A from 'a';\n\n<!-- made -->\n# Saws"})
        QCOMPARE(q(readAs("a.mdx", text).title), "Saws");
}

void MarkupTest::findsFurniture_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("standing");
    const auto row = [](const char* what, const char* name, const QString& text, const QString& standing) {
        QTest::newRow(what) << name << text << standing;
    };
    row("struck out", "a.md",
        "Pay ~~20~~30, <del>not <s>now</s></del> <span style='text-decoration: line-through'>a</span>b.", "Pay 30, b.");
    row("whole blocks", "a.md", "- ~~Saws~~\n- Drills\n\n<div hidden>\n\n# Old\n\n</div>\n\n<!--\n\nx\n-->\nEnd",
        "- Drills End");
    row("in a cell", "a.md", "| a |\n|---|\n| ~~1~~2 |", "| a | |---| | 2 |");
    const QString plain = "`~~a~~ <!-- b -->` \\~~c~~ ~5 to ~6 and x ~~ y ~~ z <s> <div hidden>";
    row("no markup", "a.md", plain + "\n\n```\n~~d~~\n```", plain + " ``` ~~d~~ ```");
    const QString line = QString("AbC9").repeated(19);
    row("pictures", "a.md",
        "![Plan](data:image/png;base64," + line + ")\nWord\n\n[a]: <data:image/png;base64," + line + "\n" + line +
            "\nAb==>",
        "![Plan]() Word [a]: <>");
    row("a picture in plain text", "a.txt", "See:\n\niVBORw0KGgo" + line + "\n" + line + "\nAbC9\n\nBye.", "See: Bye.");
    row("reStructuredText", "a.rst", ".. a comment\n   goes on\n\n.. _label:\n\n.. note:: Stays\n\n   too",
        ".. note:: Stays too");
    row("AsciiDoc", "a.adoc", "// a comment\nPay [.line-through]#20#30.\n\n----\n// code\n----",
        "Pay 30. ---- // code ----");
}

void MarkupTest::findsFurniture() {
    QFETCH(QString, name);
    QFETCH(QString, text);
    QFETCH(QString, standing);
    QCOMPARE(standingText(readAs(name.toStdString(), text.toStdString())), standing);
}

void MarkupTest::anHtmlTableHasRows() {
    const std::string table =
        "<table><thead><tr><td>A<tr><td>B</thead>\n\n    <tbody><tr><td>1<table><tr><td>x<tr><td>y</table></tr>"
        "<TR><th>2<td>3</tbody>\n\n</table>";
    const Document document = readAs("a.md", "Before\n" + table + " after");
    QCOMPARE(blocksOf(document, BlockKind::Table), {"0 " + q(table)});
    QCOMPARE(blocksOf(document, BlockKind::Row),
             QStringList({"1 <table><thead><tr><td>A", "1 <tr><td>B</thead>",
                          "0 <tbody><tr><td>1<table><tr><td>x<tr><td>y</table></tr>",
                          "0 <TR><th>2<td>3</tbody>\n\n</table>"}));
    QCOMPARE(blocksOf(document, BlockKind::Paragraph), QStringList({"0 Before", "0 after"}));
}

void MarkupTest::blocksAndFurnitureAreInOrder() {
    const QStringList pieces = QString("\n,\n,\n\n,\n\n,    ,é,Word ,~~,`,```,$$,**,# ,== ,- ,> "
                                       ",|,|-|,---,----,+++,::,.. ,//,<!--,-->,<h2>,</h2>,<table>,</table>,"
                                       "<tr>,<td>,</tr>,<del>,</del>,<div hidden>,</div>,<Tab>,\\,[.line-through]#,#")
                                   .split(',')
                               << "data:image/png;base64," + QString("A").repeated(64);
    std::mt19937 random(7);
    for (int round = 0; round < 12000; ++round) {
        QString soup;
        for (int i = 0; i < 30; ++i)
            soup += pieces[static_cast<int>(random() % pieces.size())];
        const Document document = readAs(std::array{"a.md", "a.mdx", "a.rst", "a.adoc"}[round % 4], soup.toStdString());
        std::size_t end = 0;
        std::size_t rowEnd = 0;
        for (const Block& block : document.blocks) {
            const bool isRow = block.kind == BlockKind::Row;
            QVERIFY2(!block.span.empty() && trimmed(document.text, block.span) == block.span, qPrintable(soup));
            QVERIFY2(isRow ? rowEnd <= block.span.start && block.span.end <= end : end <= block.span.start,
                     qPrintable(soup));
            rowEnd = isRow ? block.span.end : block.span.start;
            end = std::max(end, block.span.end);
        }
        end = 0;
        for (const Span span : document.inlineFurniture) {
            QVERIFY2(end <= span.start && !span.empty() && span.end <= document.text.size(), qPrintable(soup));
            end = span.end;
        }
    }
}

QTEST_GUILESS_MAIN(MarkupTest)
#include "test.moc"
