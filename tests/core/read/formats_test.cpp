#include "core/read/formats.h"
#include "tests/support/checks.h"

#include <future>

using namespace chunkscope;
using namespace std::string_literals;
using test::errorOf;
using test::q;

namespace {

Document read(const std::string& name, const std::string& bytes, const ReadOptions& options = {}) {
    return readDocument({name, bytes, {}}, options);
}

/// Each block of a kind, after its level.
QStringList blocksOf(const Document& document, BlockKind kind) {
    QStringList found;
    for (const Block& block : document.blocks)
        if (block.kind == kind)
            found << QString::number(block.level) + ' ' + q(block.span.of(document.text));
    return found;
}

std::string part(const std::string& type, const std::string& content) {
    return "Content-Type: " + type + "\n\n" + content;
}

std::string attachment(const std::string& name, const std::string& content) {
    return "Content-Disposition: attachment; filename=" + name + "\nContent-Transfer-Encoding: base64\n" +
           part("application/octet-stream", QByteArray::fromStdString(content).toBase64().toStdString());
}

std::string multipart(const std::string& kind, const std::vector<std::string>& parts) {
    static int made = 0;
    const std::string boundary = "b" + std::to_string(++made) + "b";
    std::string content;
    for (const std::string& inner : parts)
        content.append("--").append(boundary).append("\n").append(inner).append("\n");
    return part("multipart/" + kind + "; boundary=" + boundary, content + "--" + boundary + "--\n");
}

std::string mail(const std::string& body) {
    return "From: desk@example.org\nSubject: Plums\n" + body;
}

std::string utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii)
        bytes.append({c, '\0'});
    return bytes;
}

const std::string mailHead = "# Plums\n\nFrom: desk@example.org\n\n";

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT
private slots:
    void readsMailOnSeveralThreadsAtOnce();
    void knowsTheFormat_data();
    void knowsTheFormat();
    void saysWhatAnUnreadableFileIs_data();
    void saysWhatAnUnreadableFileIs();
    void keepsEncodingErrorsForText();
    void knowsEndings();
    void readsAPageUnderABinaryFormatsName();
    void mailHasItsHeaders();
    void mailHasTheBestBody_data();
    void mailHasTheBestBody();
    void mailIsTheSameHoweverSaved();
    void mailWarnsOfAttachmentsWithoutQuotingThem();
    void mailKeepsTheBlocksOfAttachments();
    void mailboxHasEveryMessage();
    void encryptedMailIsAnError();
    void mailNestingIsBounded();
    void latexKeepsItsTextAndHasBlocks();
    void latexSurvivesEveryTruncation();
    void sourceCodeIsOneBlock();
};

// First, so that these threads also race to start the library.
void FormatsTest::readsMailOnSeveralThreadsAtOnce() {
    std::vector<std::future<Document>> readers(4);
    for (auto& reader : readers)
        reader = std::async(std::launch::async, [] { return read("a.eml", mail("\nRipe.")); });
    for (auto& reader : readers)
        QCOMPARE(q(reader.get().text), q(mailHead + "Ripe."));
}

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
    row("Main.CPP", "int a;", "code");
    row("Makefile", "all:", "code");
    row("deploy", "#!/bin/sh\nls", "code");
    row("initials", "MZ and BM met.", "text");
    row("empty", "", "text");
}

void FormatsTest::knowsTheFormat() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, format);
    QCOMPARE(q(read(QTest::currentDataTag(), bytes.toStdString()).format), format);
    QCOMPARE(q(read(QTest::currentDataTag(), bytes.toStdString(), {.format = "text"}).format), "text");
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
    const Error error = errorOf([&] { read(QTest::currentDataTag(), bytes.toStdString()); }).value();
    QCOMPARE(error.code(), ErrorCode::Unsupported);
    QVERIFY2(q(error.cause()).contains(cause), error.what());
    QCOMPARE(q(error.file()), QTest::currentDataTag());
    QVERIFY(!error.remedy().empty());
}

void FormatsTest::keepsEncodingErrorsForText() {
    QCOMPARE(errorOf([] { read("a.txt", "a\0b"s); }).value().code(), ErrorCode::Encoding);
    QCOMPARE(errorOf([] { read("README", "caf\xE9 noir"); }).value().code(), ErrorCode::Encoding);
    const std::string unmarked = utf16("words").substr(2);
    QCOMPARE(errorOf([&] { read("README", unmarked); }).value().code(), ErrorCode::Encoding);
    QCOMPARE(q(read("README", unmarked, {.encoding = "utf-16le"}).text), "words");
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
    QCOMPARE(q(read("a.txt", "BOX!").format), "box");
    QCOMPARE(q(read("a.box", "damaged").format), "box");
    const Document document = read("a.box", "<html><p>Not found");
    QCOMPARE(q(document.text), "Not found");
    QCOMPARE(q(document.warnings), {"The file's ending says Box, but it holds HTML, and was read as that."});
}

void FormatsTest::mailHasItsHeaders() {
    const Document document =
        read("a.eml",
             "Date: Tue, 1 Oct 2024 12:00:00 +0200\nTo: a@example.org,\n b@example.org\n"
             "From: =?iso-8859-1?q?B=FCro?= <c@example.org>\nSubject: =?utf-8?b?w6l0w6k=?=\n\nHello,\n\nIt is ripe.");
    QCOMPARE(q(document.text), "# été\n\nFrom: Büro <c@example.org>\nTo: a@example.org, b@example.org\n"
                               "Date: Tue, 1 Oct 2024 12:00:00 +0200\n\nHello,\n\nIt is ripe.");
    QCOMPARE(q(document.title), "été");
    QCOMPARE(blocksOf(document, BlockKind::Heading), {"1 # été"});
    QCOMPARE(errorOf([] { read("a.eml", "Just some words.\n"); }).value().code(), ErrorCode::Damaged);
}

void FormatsTest::mailHasTheBestBody_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("text");
    const auto row = [](const char* name, const std::string& body, const char* text) {
        QTest::newRow(name) << QByteArray::fromStdString(body) << text;
    };
    const std::string plain = part("text/plain", "plain");
    row("richest", multipart("alternative", {plain, part("text/html", "<h1>rich</h1><footer>foot</footer>")}),
        "## rich\n\nfoot");
    row("blank HTML", multipart("alternative", {plain, part("text/html", "<img src=a>")}), "plain");
    row("broken HTML", multipart("alternative", {plain, part("text/html; charset=utf-8", "\xFF!")}), "plain");
    row("invitation", multipart("alternative", {plain, part("text/calendar", "BEGIN:VCALENDAR")}),
        "plain\n\n## Attachment 1\n\nBEGIN:VCALENDAR");
    row("charset",
        "Content-Transfer-Encoding: quoted-printable\n" + part("text/plain; charset=iso-8859-1", "=80 caf=\n=E9"),
        "€ café");
    row("charset in the page", part("text/html", "<meta charset=latin1>\xE9"), "é");
    row("charset left vague", part("text/html; charset=us-ascii", "<meta charset=utf-8>é"), "é");
    row("quotation", part("text/html", "Yes.<blockquote>Ripe?<br>Now?<blockquote>Plums."),
        "Yes.\n\n> Ripe?\n> Now?\n\n>> Plums.");
    row("flowed", part("text/plain; format=flowed", "one \ntwo\n> three \n> four\n-- \nend"),
        "one two\n> three four\n-- \nend");
    row("signed", multipart("signed", {plain, part("application/pgp-signature", "x")}), "plain");
    row("logo", multipart("related", {part("text/html", "rich"), "Content-ID: <l>\n" + part("image/png", "x")}),
        "rich");
    row("attachment first", multipart("mixed", {attachment("a.txt", "more"), plain}),
        "plain\n\n## Attachment: a.txt\n\nmore");
    row("digest", multipart("digest", {"\nSubject: One\n\n1", "\nSubject: Two\n\n2"}), "## One\n\n1\n\n## Two\n\n2");
    row("lost boundary", part("multipart/mixed; boundary=gone", "words\n"), "words");
}

void FormatsTest::mailHasTheBestBody() {
    QFETCH(QByteArray, body);
    QFETCH(QString, text);
    const Document document = read("a.eml", mail(body.toStdString()));
    QCOMPARE(q(document.text), q(mailHead) + text);
    QCOMPARE(q(document.warnings), QStringList());
}

void FormatsTest::mailIsTheSameHoweverSaved() {
    const std::string clean = mail(multipart("mixed", {part("text/plain", "one\ntwo"), attachment("a.txt", "more")}));
    for (const std::string& saved : {q(clean).replace("\n", "\r\n").toStdString(),
                                     q(clean).replace("\n", "\r").toStdString(), "\xEF\xBB\xBF" + clean, utf16(clean),
                                     "\n" + clean, "From desk@example.org Tue Oct  1 12:00:00 2024\n" + clean})
        QCOMPARE(q(read("a.eml", saved).text), q(read("a.eml", clean).text));
}

void FormatsTest::mailWarnsOfAttachmentsWithoutQuotingThem() {
    const Document document =
        read("a.eml", mail(multipart("mixed", {part("text/plain", "See."), attachment("secret.zip", "PK\3\4\0\0"s),
                                               attachment("secret.tex", "\\input{secret}")})));
    QCOMPARE(document.warnings.size(), 2U);
    QVERIFY(q(document.warnings[0]).startsWith("Attachment 1 was not read. This is a ZIP archive"));
    QVERIFY(!q(document.warnings[0]).contains("secret"));
    QVERIFY(q(document.warnings[1]).startsWith("Attachment 2: "));
}

void FormatsTest::mailKeepsTheBlocksOfAttachments() {
    const Document document = read(
        "a.eml",
        mail(multipart("mixed", {attachment("a.md", "\n# Stock\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n## End\n")})));
    QCOMPARE(blocksOf(document, BlockKind::Heading),
             QStringList({"1 # Plums", "2 ## Attachment: a.md", "3 ### Stock", "4 #### End"}));
    QCOMPARE(blocksOf(document, BlockKind::Row).last(), "0 | 1 | 2 |");
}

void FormatsTest::mailboxHasEveryMessage() {
    const std::string entry = "From desk@example.org Tue Oct  1 12:00:00 2024\n" + mail("\nRipe.\n\n");
    QCOMPARE(q(read("a.mbox", entry + entry).text), q(mailHead + "Ripe.\n\n" + mailHead + "Ripe."));
}

void FormatsTest::encryptedMailIsAnError() {
    const std::string sealed = multipart("encrypted", {part("application/pgp-encrypted", "Version: 1")});
    for (const std::string& body :
         {sealed, part("application/pkcs7-mime", "x"), part("text/plain", "-----BEGIN PGP MESSAGE-----")})
        QCOMPARE(q(errorOf([&] { read("a.eml", mail(body)); }).value().cause()), "This mail is encrypted.");
    const Document partly = read("a.eml", mail(multipart("mixed", {part("text/plain", "See."), sealed})));
    QVERIFY(q(partly.warnings.at(0)).contains("encrypted"));
}

void FormatsTest::mailNestingIsBounded() {
    const auto nested = [](int depth) {
        std::string message;
        for (int i = 0; i < depth; ++i)
            message += mail(part("message/rfc822", ""));
        return message + mail("\nRipe.");
    };
    QCOMPARE(errorOf([&] { read("a.eml", nested(5000)); }).value().code(), ErrorCode::Limit);
    QVERIFY(read("a.eml", nested(600), {.maxNesting = 700}).text.ends_with("Ripe."));

    std::string attached = mail("\nRipe.");
    for (int i = 0; i < 4; ++i)
        attached = mail(multipart("mixed", {attachment("a.eml", attached)}));
    QVERIFY(read("a.eml", attached).text.ends_with("Ripe."));
    QVERIFY(q(read("a.eml", attached, {.maxNesting = 5}).warnings.at(0)).contains("limit"));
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
    const Document document = read("a.tex", paper);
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
        for (const Block& block : read("a.tex", paper.substr(0, size)).blocks) {
            QVERIFY(end <= block.span.start && !block.span.empty() && block.span.end <= size);
            end = block.span.end;
        }
    }
}

void FormatsTest::sourceCodeIsOneBlock() {
    const std::string code = "# not a heading\n\ndef f():\n\treturn  1\n";
    const Document document = read("a.py", code);
    QCOMPARE(q(document.text), q(code));
    QVERIFY(document.blocks == std::vector<Block>({{{0, code.size() - 1}, BlockKind::Code}}));
}

QTEST_GUILESS_MAIN(FormatsTest)
#include "test.moc"
