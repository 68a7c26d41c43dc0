#include "core/read/formats.h"
#include "tests/support/checks.h"

using namespace chunkscope;
using test::q;

namespace {

void example(const char* name, const char* file, const char* text) {
    QTest::newRow(name) << QString(file) << QString(text);
}

} // namespace

class SubtitlesTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheSpeech_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        example("voices",
                "WEBVTT - board\nKind: captions\n\nNOTE a remark\non two lines\n\nSTYLE\n::cue { color: red }\n\n"
                "a1/0\n00:01.000 --> 00:02.000 align:start\n<v.loud Chair>Fees &amp; <i>fines</i>\nare</v>\n\n"
                "a1/1\n00:02.000 --> 00:03.000\n<v Chair>up.</v> <v Clerk>If a < b &#62; c.\n",
                "Chair: Fees & fines are up.\n\nClerk: If a < b > c.");
        example("SubRip",
                "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color=\"red\">It costs</font>\n30\n\n"
                "2\n00:00:02,000 --> 00:00:03,000\neuros.\n3\n00:00:09,000 --> 00:00:10,000\n- No.\n- No.\n",
                "It costs 30 euros.\n\nNo.\n\nNo.");
        example("typed names",
                "1\n00:01.0 --> 00:02.0\nAnn Oak: We lend\n\n2\n00:02.0 --> 00:03.0\nAnn Oak: saws.\n\n3\n00:03.0 --> "
                "00:04.0\nBob: Good.",
                "Ann Oak: We lend saws.\n\nBob: Good.");
        example(
            "captions that roll up",
            "WEBVTT\n\n00:01.000 --> 00:02.000\n \nwe<00:01.500><c> lend</c>\n\n00:02.000 --> 00:02.010\nwe lend\n \n\n"
            "00:02.010 --> 00:03.000\nwe lend\nsaws\n",
            "we lend saws");
        example("a word that is said twice", "00:01.0 --> 00:02.0\nNo.\n\n00:02.0 --> 00:03.0\nNo.", "No. No.");
        example("Japanese", "00:01.0 --> 00:02.0\n<ruby>道具<rt>どうぐ</rt></ruby>を\n借りる", "道具を借りる");
        example("no cues at all", "Plain words,\nand a --> b.", "Plain words, and a --> b.");
    }

    void givesTheSpeech() {
        QFETCH(QString, file);
        QFETCH(QString, text);
        for (const char* lineEnd : {"\n", "\r\n", "\r"})
            QCOMPARE(q(readDocument({"a.srt", QString(file).replace("\n", lineEnd).toStdString(), {}}, {}).text), text);
    }

    void webVttIsKnownWithoutItsEnding() {
        QCOMPARE(q(readDocument({"stdin", "\uFEFFWEBVTT\n", {}}, {}).format), "subtitles");
    }
};

QTEST_GUILESS_MAIN(SubtitlesTest)
#include "test.moc"
