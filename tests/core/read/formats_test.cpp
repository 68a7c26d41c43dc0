#include "core/read/formats.h"
#include "tests/core/read/blocks.h"

using namespace chunkscope;
using namespace std::string_literals;
using namespace chunkscope::test;

namespace {

std::string mail(const std::string& body) {
    return "From: desk@example.org\nSubject: Plums\n" + body;
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT
private slots:
    void knowsTheFormat_data();
    void knowsTheFormat();
    void saysWhatAnUnreadableFileIs_data();
    void saysWhatAnUnreadableFileIs();
    void keepsEncodingErrorsForText();
    void knowsEndings();
    void readsAPageUnderABinaryFormatsName();
    void latexKeepsItsTextAndHasBlocks();
    void latexSurvivesEveryTruncation();
    void sourceCodeIsOneBlock();
};

void FormatsTest::knowsTheFormat_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("format");
    const auto row = [](const char* name, const std::string& bytes, const char* format) {
        QTest::newRow(name) << QByteArray::fromStdString(bytes) << format;
    };
    row("A.HTM", "words", "html");
    row("page", "\xEF\xBB\xBF\n<!-- saved -->\n<!DOCTYPE HTML><p>a", "html");
    row("page.aspx", "<html><p>a", "html");
    row("wide page", utf16("<html><p>a"), "html");
    row("page.txt", "<html><p>a", "text");
    row("page.md", "<html><p>a", "markdown");
    row("note", "<b>a</b> is a tag", "text");
    row("1700000000.M1.host", mail("\nRipe."), "eml");
    row("mail.txt", mail("\nRipe."), "text");
    row("memo", "From: The desk\nTo: All\nSubject: Plums\n\nRipe.", "text");
    row("paper", "% draft\n\\documentclass{article}", "latex");
    row("guide.rst", "words", "rst");
    row("guide.adoc", "words", "asciidoc");
    row("Main.CPP", "int a;", "code");
    row("Makefile", "all:", "code");
    row("deploy", "#!/bin/sh\nls", "code");
    row("initials", "MZ and BM met.", "text");
    row("empty", "", "text");
}

void FormatsTest::knowsTheFormat() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, format);
    QCOMPARE(q(readAs(QTest::currentDataTag(), bytes.toStdString()).format), format);
    QCOMPARE(q(readAs(QTest::currentDataTag(), bytes.toStdString(), {.format = "text"}).format), "text");
}

void FormatsTest::saysWhatAnUnreadableFileIs_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* name, const std::string& start, const char* cause) {
        QTest::newRow(name) << QByteArray::fromStdString(start + "\0\0\1\2"s) << cause;
    };
    row("a.zip", "PK\3\4", "ZIP archive");
    row("packed.txt", "\x1F\x8B", "compressed");
    row("a.tar", std::string(257, 'a') + "ustar", "archive");
    row("a.out", "\177ELF", "program");
    row("a.mp3", "ID3", "sound");
    row("a.mp4", "\0\0\0 ftypisom"s, "video");
    row("a.gif", "GIF89a", "image");
    row("a.rtf", "{\\rtf1", "RTF");
    row("a.dat", "what", "unknown kind");
    row("report", "%PDF-1.7", "this build lacks");
    row("photo", "\x89PNG", "this build lacks");
}

void FormatsTest::saysWhatAnUnreadableFileIs() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, cause);
    const Error error = errorOf([&] { readAs(QTest::currentDataTag(), bytes.toStdString()); }).value();
    QCOMPARE(error.code(), ErrorCode::Unsupported);
    QVERIFY2(q(error.cause()).contains(cause), error.what());
    QCOMPARE(q(error.file()), QTest::currentDataTag());
    QVERIFY(!error.remedy().empty());
}

void FormatsTest::keepsEncodingErrorsForText() {
    QCOMPARE(errorOf([] { readAs("a.txt", "a\0b"s); }).value().code(), ErrorCode::Encoding);
    QCOMPARE(errorOf([] { readAs("README", "caf\xE9 noir"); }).value().code(), ErrorCode::Encoding);
    const std::string unmarked = utf16("words").substr(2);
    QCOMPARE(errorOf([&] { readAs("README", unmarked); }).value().code(), ErrorCode::Encoding);
    QCOMPARE(q(readAs("README", unmarked, {.encoding = "utf-16le"}).text), "words");
}

void FormatsTest::knowsEndings() {
    for (const char* name : {"a.TXT", "in/a.b.Html", "a.eml", "a.csv", "a.tex", "a.py", "in/Dockerfile"})
        QVERIFY2(hasKnownEnding(name), name);
    for (const char* name : {"a.zip", "html", "a.txt.gz", "a.md/b", ""})
        QVERIFY2(!hasKnownEnding(name), name);
}

void FormatsTest::readsAPageUnderABinaryFormatsName() {
    addFormat({"box",
               "Box",
               {".box"},
               [](std::string_view bytes) { return bytes.starts_with("BOX!"); },
               [](const Source&, const ReadOptions&, const Work&) { return Document{}; }});
    QCOMPARE(q(readAs("a.txt", "BOX!").format), "box");
    QCOMPARE(q(readAs("a.box", "damaged").format), "box");
    const Document document = readAs("a.box", "<html><p>Not found");
    QCOMPARE(q(document.text), "Not found");
    QCOMPARE(q(document.warnings), {"The file's ending says Box, but it holds HTML, and was read as that."});
}

namespace {

const std::string paper =
    "\\title[Short]{Caf\\'e \\& {\\em tides}\\thanks{Funded.}\\\\ in \\LaTeX}\n"
    "\\newcommand{\\mine}[1]{\\section{#1}}\n"
    "% \\section{Gone} \\input{gone}\n"
    "\\section*{One {a}}\n50\\% is \\verb|\\section{no}|.\r\n\r\nNext. \\input{two} \\input three\n"
    "\\subsubsection[s]{Deep}\n\\begin{verbatim}\n\\section{Code}\n\n%\n\\end{verbatim}\nEnd.\n";

} // namespace

void FormatsTest::latexKeepsItsTextAndHasBlocks() {
    const Document document = readAs("a.tex", paper);
    QCOMPARE(q(document.text), q(paper));
    QCOMPARE(q(document.title).normalized(QString::NormalizationForm_C), "Café & tides in LaTeX");
    QCOMPARE(blocksOf(document, BlockKind::Heading),
             QStringList({"1 \\section*{One {a}}", "2 \\subsubsection[s]{Deep}"}));
    QCOMPARE(blocksOf(document, BlockKind::Code), {"0 \\begin{verbatim}\n\\section{Code}\n\n%\n\\end{verbatim}"});
    QCOMPARE(blocksOf(document, BlockKind::Paragraph).size(), 4);
    QVERIFY(q(document.warnings.at(0)).contains("2 included files is not read: two, three."));
}

void FormatsTest::latexSurvivesEveryTruncation() {
    for (std::size_t size = 0; size < paper.size(); ++size) {
        std::size_t end = 0;
        for (const Block& block : readAs("a.tex", paper.substr(0, size)).blocks) {
            QVERIFY(end <= block.span.start && !block.span.empty() && block.span.end <= size);
            end = block.span.end;
        }
    }
}

void FormatsTest::sourceCodeIsOneBlock() {
    const std::string code = "# not a heading\n\ndef f():\n\treturn  1\n";
    const Document document = readAs("a.py", code);
    QCOMPARE(q(document.text), q(code));
    QVERIFY(document.blocks == std::vector<Block>({{{0, code.size() - 1}, BlockKind::Code}}));
}

QTEST_GUILESS_MAIN(FormatsTest)
#include "test.moc"
