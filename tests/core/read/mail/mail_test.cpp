#include "tests/core/read/blocks.h"

#include <future>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace std::string_literals;

namespace {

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

const std::string mailHead = "# Plums\n\nFrom: desk@example.org\n\n";

const std::string envelope = "From desk@example.org Tue Oct  1 12:00:00 2024\n";

} // namespace

class MailTest : public QObject {
    Q_OBJECT
private slots:
    void readsMailOnSeveralThreadsAtOnce();
    void mailHasItsHeaders();
    void mailHasTheBestBody_data();
    void mailHasTheBestBody();
    void mailIsTheSameHoweverSaved();
    void mailWarnsOfAttachmentsWithoutQuotingThem();
    void mailKeepsTheBlocksOfAttachments();
    void mailboxHasEveryMessage();
    void encryptedMailIsAnError();
    void mailNestingIsBounded();
    void onlyAnEnvelopeLineStartsAMessage();
    void mailboxesLoseTheirEscapes();
    void oneBadMessageCostsNoOther_data();
    void oneBadMessageCostsNoOther();
    void aBadPartCostsNoOther();
    void aMailThatIsCutShortGetsAWarning();
    void aSavedPageIsReadWithoutItsFiles();
    void struckAndHiddenTextIsFurniture();
};

// First, so that these threads also race to start the library.
void MailTest::readsMailOnSeveralThreadsAtOnce() {
    std::vector<std::future<Document>> readers(4);
    for (auto& reader : readers)
        reader = std::async(std::launch::async, [] { return readAs("a.eml", mail("\nRipe.")); });
    for (auto& reader : readers)
        QCOMPARE(q(reader.get().text), q(mailHead + "Ripe."));
}

void MailTest::mailHasItsHeaders() {
    const Document document =
        readAs("a.eml",
               "Date: Tue, 1 Oct 2024 12:00:00 +0200\nTo: a@example.org,\n b@example.org\n"
               "From: =?iso-8859-1?q?B=FCro?= <c@example.org>\nSubject: =?utf-8?b?w6l0w6k=?=\n\nHello,\n\nIt is ripe.");
    QCOMPARE(q(document.text), "# été\n\nFrom: Büro <c@example.org>\nTo: a@example.org, b@example.org\n"
                               "Date: Tue, 1 Oct 2024 12:00:00 +0200\n\nHello,\n\nIt is ripe.");
    QCOMPARE(q(document.title), "été");
    QCOMPARE(blocksOf(document, BlockKind::Heading), {"1 # été"});
    QCOMPARE(errorOf([] { readAs("a.eml", "Just some words.\n"); }).value().code(), ErrorCode::Damaged);
}

void MailTest::mailHasTheBestBody_data() {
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

void MailTest::mailHasTheBestBody() {
    QFETCH(QByteArray, body);
    QFETCH(QString, text);
    const Document document = readAs("a.eml", mail(body.toStdString()));
    QCOMPARE(q(document.text), q(mailHead) + text);
    QCOMPARE(q(document.warnings), QStringList());
}

void MailTest::mailIsTheSameHoweverSaved() {
    const std::string clean = mail(multipart("mixed", {part("text/plain", "one\ntwo"), attachment("a.txt", "more")}));
    for (const std::string& saved : {q(clean).replace("\n", "\r\n").toStdString(),
                                     q(clean).replace("\n", "\r").toStdString(), "\xEF\xBB\xBF" + clean, utf16(clean),
                                     "\n" + clean, "From desk@example.org Tue Oct  1 12:00:00 2024\n" + clean})
        QCOMPARE(q(readAs("a.eml", saved).text), q(readAs("a.eml", clean).text));
}

void MailTest::mailWarnsOfAttachmentsWithoutQuotingThem() {
    const Document document =
        readAs("a.eml", mail(multipart("mixed", {part("text/plain", "See."), attachment("secret.zip", "PK\3\4\0\0"s),
                                                 attachment("secret.tex", "\\input{secret}")})));
    QCOMPARE(document.warnings.size(), 2U);
    QVERIFY(q(document.warnings[0]).startsWith("Attachment 1 was not read. This is a ZIP archive"));
    QVERIFY(!q(document.warnings[0]).contains("secret"));
    QVERIFY(q(document.warnings[1]).startsWith("Attachment 2: "));
}

void MailTest::mailKeepsTheBlocksOfAttachments() {
    const Document document = readAs(
        "a.eml",
        mail(multipart("mixed", {attachment("a.md", "\n# Stock\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n## End\n")})));
    QCOMPARE(blocksOf(document, BlockKind::Heading),
             QStringList({"1 # Plums", "2 ## Attachment: a.md", "3 ### Stock", "4 #### End"}));
    QCOMPARE(blocksOf(document, BlockKind::Row).last(), "0 | 1 | 2 |");
}

void MailTest::mailboxHasEveryMessage() {
    const std::string entry = "From desk@example.org Tue Oct  1 12:00:00 2024\n" + mail("\nRipe.\n\n");
    QCOMPARE(q(readAs("a.mbox", entry + entry).text), q(mailHead + "Ripe.\n\n" + mailHead + "Ripe."));
}

void MailTest::encryptedMailIsAnError() {
    const std::string sealed = multipart("encrypted", {part("application/pgp-encrypted", "Version: 1")});
    for (const std::string& body :
         {sealed, part("application/pkcs7-mime", "x"), part("text/plain", "-----BEGIN PGP MESSAGE-----")})
        QCOMPARE(q(errorOf([&] { readAs("a.eml", mail(body)); }).value().cause()), "This mail is encrypted.");
    const Document partly = readAs("a.eml", mail(multipart("mixed", {part("text/plain", "See."), sealed})));
    QVERIFY(q(partly.warnings.at(0)).contains("encrypted"));
}

void MailTest::mailNestingIsBounded() {
    const auto nested = [](int depth) {
        std::string message;
        for (int i = 0; i < depth; ++i)
            message += mail(part("message/rfc822", ""));
        return message + mail("\nRipe.");
    };
    QCOMPARE(errorOf([&] { readAs("a.eml", nested(5000)); }).value().code(), ErrorCode::Limit);
    QVERIFY(readAs("a.eml", nested(600), {.maxNesting = 700}).text.ends_with("Ripe."));

    std::string attached = mail("\nRipe.");
    for (int i = 0; i < 4; ++i)
        attached = mail(multipart("mixed", {attachment("a.eml", attached)}));
    QVERIFY(readAs("a.eml", attached).text.ends_with("Ripe."));
    QVERIFY(q(readAs("a.eml", attached, {.maxNesting = 5}).warnings.at(0)).contains("limit"));
}

void MailTest::onlyAnEnvelopeLineStartsAMessage() {
    const std::string body = "Hello.\n\nFrom now on we meet at 10:00.\nNote: bring plums.\nFrom the desk";
    const std::string message = mail("\n" + body + "\n\n");
    for (const char* name : {"a.eml", "a.mbox"})
        QCOMPARE(q(readAs(name, envelope + message).text), q(mailHead + body));
    const std::string first = envelope + message;
    const QString both = q(mailHead + body + "\n\n" + mailHead + body);
    for (const char* other : {"From - Tue Oct 01 12:00:00 2024\n", "From 17@xxx Tue Oct 01 12:00:00 +0000 2024\n",
                              "From \n", "From desk@example.org\n"})
        QCOMPARE(q(readAs("a.mbox", std::string(first).append(other).append(message)).text), both);
}

void MailTest::mailboxesLoseTheirEscapes() {
    const std::string message = mail("\n>From now on\n>>From a quotation\n> From here\n");
    QCOMPARE(q(readAs("a.mbox", envelope + message).text), q(mailHead + "From now on\n>From a quotation\n> From here"));
    QVERIFY(q(readAs("a.eml", message).text).contains("\n>From now on"));
}

void MailTest::oneBadMessageCostsNoOther_data() {
    QTest::addColumn<QByteArray>("bad");
    const auto row = [](const char* name, const std::string& bad) {
        QTest::newRow(name) << QByteArray::fromStdString(bad);
    };
    row("wrong charset", mail("\ncaf\xE9 noir"));
    row("NUL", mail("\na\0b"s));
    row("no headers", "Just some words.");
    row("encrypted", mail(part("application/pkcs7-mime", "x")));
    std::string nested = part("text/plain", "deep");
    for (int i = 0; i < 30; ++i)
        nested = multipart("mixed", {nested});
    row("deep nesting", mail(nested));
}

void MailTest::oneBadMessageCostsNoOther() {
    QFETCH(QByteArray, bad);
    const std::string good = envelope + mail("\nRipe.\n\n");
    const Document document = readAs("a.mbox", good + envelope + bad.toStdString() + "\n\n" + good, {.maxNesting = 20});
    QCOMPARE(q(document.text).count("Ripe."), 2);
    QCOMPARE(document.warnings.size(), 1U);
    QVERIFY2(q(document.warnings[0]).startsWith("Message 2 of 3"), document.warnings[0].c_str());
}

void MailTest::aBadPartCostsNoOther() {
    const std::string bad = mail("\ncaf\xE9 noir");
    QCOMPARE(errorOf([&] { readAs("a.eml", bad); }).value().code(), ErrorCode::Encoding);
    const Document digest = readAs("a.eml", mail(multipart("digest", {"\n" + bad, "\nSubject: Two\n\nRipe."})));
    QVERIFY(digest.text.ends_with("Ripe."));
    QVERIFY(q(digest.warnings.at(0)).contains("enclosed message"));
    const std::string junk = envelope + "Just some words.\n";
    QVERIFY(q(errorOf([&] { readAs("a.mbox", junk + junk); }).value().cause()).contains("Message 1 of 2"));
}

void MailTest::aMailThatIsCutShortGetsAWarning() {
    const std::string whole = mail(multipart(
        "mixed", {multipart("alternative", {part("text/plain", "See.")}), part("text/plain", "The board met.")}));
    QVERIFY(readAs("a.eml", whole).warnings.empty());
    for (const char* end : {" met.", "e.\n"}) {
        const Document document = readAs("a.eml", whole.substr(0, whole.find(end)));
        QVERIFY(q(document.text).contains("Se"));
        QVERIFY(q(document.warnings.at(0)).contains("cut short"));
    }
}

void MailTest::aSavedPageIsReadWithoutItsFiles() {
    const std::string list =
        "Content-Location: file:///a/filelist.xml\n" + part("text/xml", "<xml><o:MainFile/></xml>");
    const std::string page = part("text/html", "<title>Saws</title><p>Lent for a week.");
    for (const char* headers : {"MIME-Version: 1.0\n", "From: <Saved by a browser>\n"}) {
        const Document document = readAs("a.mht", headers + multipart("related", {page, list}));
        QCOMPARE(q(document.text), "Lent for a week.");
        QCOMPARE(q(document.title), "Saws");
    }
    const std::string frames = part("text/html", "<frameset><frame src=sheet1.htm></frameset>");
    QCOMPARE(q(readAs("a.mht", "MIME-Version: 1.0\n" + multipart("related", {frames, page, list})).text),
             "Lent for a week.");
}

void MailTest::struckAndHiddenTextIsFurniture() {
    const std::string html =
        "<style>.pre{display:none}</style><div class=pre>Preview</div><p>Pay <strike>20</strike>30.";
    const std::string message = envelope + mail(part("text/html", html + "\n\n"));
    const QString standing = q(mailHead + "Pay 30. ").simplified();
    QCOMPARE(standingText(readAs("a.mbox", message + message)), standing + ' ' + standing);
}

QTEST_GUILESS_MAIN(MailTest)
#include "test.moc"
