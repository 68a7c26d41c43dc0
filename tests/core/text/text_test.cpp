#include "core/platform/files.h"
#include "core/read/decode.h"
#include "core/read/formats.h"
#include "core/text/boundaries/breaker.h"
#include "core/text/boundaries/sentences.h"
#include "core/text/boundaries/stop_excerpts.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <random>

using namespace chunkscope;
using namespace std::string_literals;
using test::errorOf;
using test::q;

namespace {

/// Each block as its kind's initial and level, then its text.
QStringList blocksOf(const std::string& name, const std::string& text) {
    const Document document = readDocument({name, text}, {});
    QStringList blocks;
    for (const Block& block : document.blocks)
        blocks << QString("%1%2 %3")
                      .arg(QChar("HPLTRCF"[static_cast<int>(block.kind)]))
                      .arg(block.level)
                      .arg(q(block.span.of(document.text)));
    return blocks;
}

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    /// A bar stands between two sentences.
    void sentencesEndWhereAReaderEndsThem_data() {
        QTest::addColumn<QString>("marked");
        QTest::newRow("title") << "Ask Dr. Oak first. |She knows.";
        QTest::newRow("initials") << "It is by J. R. Oak. |Read it.";
        QTest::newRow("reference") << "See Fig. 3 for the yard. |It is small.";
        QTest::newRow("abbreviation last") << "We lend saws, drills, etc. |They are free.";
        QTest::newRow("list numbers") << "1. Sign in.\n|2. Pay the fee.";
        QTest::newRow("wrapped") << "The yard behind the depot is open to all of our\nMembers on Friday. |Come early.";
        QTest::newRow("short lines") << "Opening hours\n|Late fees\n|Contact";
        QTest::newRow("quoted question") << "\"Is it open?\" she asked. |It was.";
        QTest::newRow("source after a quotation") << "He wrote \"Keep it dry.\" (Oak 12). |We did.";
        QTest::newRow("aside after a quotation") << "He wrote \"Keep it dry.\" |(We did not.)";
        QTest::newRow("number first") << "The hall was full. |40 people stood outside.";
        QTest::newRow("number after an abbreviation") << "It holds max. 40 people.";
        QTest::newRow("address") << "Open find?q=1 now. |Then wait.";
        QTest::newRow("ordinal") << "Sie kam am 3. Mai zurück. |Er blieb.";
        QTest::newRow("Chinese") << "门开了。|灯亮了！|谁来了？";
        QTest::newRow("Armenian with a colon for its stop") << "Դուռը բաց է: |Լույսը վառ է:";
        QTest::newRow("Greek question") << "Είναι ανοιχτά; |Ναι, είναι.";
        QTest::newRow("semicolon") << "It is open; Oak has the key.";
    }

    void sentencesEndWhereAReaderEndsThem() {
        QFETCH(QString, marked);
        QStringList expected;
        for (const QString& sentence : marked.split('|'))
            expected << sentence.trimmed();
        const Document document{marked.remove('|').toStdString()};
        QStringList found;
        for (const Span sentence : findSentences(document, "und"))
            found << q(sentence.of(document.text));
        QCOMPARE(found, expected);
    }

    void theExcerptsAroundStopsBreakWhereTheWholeTextDoes() {
        const std::vector<std::string> parts{".",           "!", "?",  ";", " ", " ", "  ",     "\"",
                                             ")",           "(", ",",  "-", "7", "a", "U",      "and then some",
                                             "Other words", "…", "。", "”", "é", "Ж", "\u2029", "\u0301"};
        std::mt19937 random(1);
        for (const char* language : {"en", "el"}) {
            Breaker breaker(Breaker::Kind::Sentences, language);
            StopExcerpts excerpts;
            for (int round = 0; round < 5000; ++round) {
                std::string text;
                for (int part = 0; part < 20; ++part)
                    text += parts[random() % parts.size()];
                excerpts.assign(text);
                std::vector<std::size_t> breaks = breaker.breaksIn(excerpts.joined());
                for (std::size_t& offset : breaks)
                    offset = excerpts.offsetInText(offset);
                QVERIFY2(breaks == breaker.breaksIn(text), text.c_str());
            }
        }
    }

    void aByteOrderMarkDeclaresTheEncodingAndIsDropped() {
        QCOMPARE(q(decodeText("\xEF\xBB\xBFK\xC3\xB6ln", "")), "Köln");
        QCOMPARE(q(decodeText("\xFF\xFEK\0\xF6\0"s, "")), "Kö");
        QCOMPARE(q(decodeText("\xFE\xFF\0K\0\xF6"s, "")), "Kö");
    }

    void aBadByteIsAnErrorWithItsOffsetAndRemedy() {
        const auto error = errorOf([] { decodeText("Pay 40 \x80 now", ""); });
        QVERIFY(error && error->code() == ErrorCode::Encoding);
        QVERIFY(q(error->cause()).contains("7") && q(error->remedy()).contains("--encoding"));
        QCOMPARE(q(decodeText("Pay 40 \x80 now", "windows-1252")), "Pay 40 € now");
    }

    void markdownBlocksComeFromTheParser() {
        QCOMPARE(blocksOf("a.md", "Fees\n----\n\n- saw\n  - blade\n\n```\n# no heading\n```\n"),
                 QStringList({"H2 Fees\n----", "L0 - saw", "L1 - blade", "C0 ```\n# no heading\n```"}));
        QCOMPARE(blocksOf("a.md", "| a |\r\n|---|\r\n| é |\r\n"),
                 QStringList({"T0 | a |\r\n|---|\r\n| é |", "R1 | a |", "R1 |---|", "R0 | é |"}));
    }

    void aShortLineBeforeAParagraphIsAHeadingInPlainText() {
        QCOMPARE(blocksOf("a.txt", "Late Fees\n\nPay by May.\n\nThe End"),
                 QStringList({"H1 Late Fees", "P0 Pay by May.", "P0 The End"}));
    }

    void aFileIsWrittenWholeOrNotAtAll() {
        const test::Scratch folder;
        const auto file = folder.write("out.txt", "old");
        AtomicFile(file).write("half of the new");
        QCOMPARE(q(readFile(file)), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
        writeFile(file, "new");
        QCOMPARE(q(readFile(file)), "new");
    }

    void aFilePastTheLimitIsRefused() {
        const test::Scratch folder;
        const auto error = errorOf([&] { readFile(folder.write("big.txt", std::string((1U << 20U) + 1, 'a')), 1); });
        QVERIFY(error && error->code() == ErrorCode::Limit && q(error->what()).contains("limit of 1 MiB"));
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "test.moc"
