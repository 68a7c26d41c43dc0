#include "core/base/utf8.h"
#include "core/text/garble/garble.h"
#include "tests/support/checks.h"
#include "tests/support/random_text.h"

using namespace chunkscope;

namespace {

const QString prose = "The workshop opens at nine on Saturdays and lends its saws, drills and planes for a week. "
                      "Members who bring a tool back late pay two euros a day, which goes towards new blades.";

QString withLetters(const std::function<QString(QChar, int)>& change) {
    QString text;
    int index = 0;
    for (const QChar c : prose)
        text += c.isLetter() ? change(c, index++) : c;
    return text;
}

} // namespace

class GarbleTest : public QObject {
    Q_OBJECT

private slots:
    void examples_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("cause");
        const auto row = [](const char* name, const QString& text, GarbleCause cause = GarbleCause::None) {
            QTest::newRow(name) << text << static_cast<int>(cause);
        };
        const QString shifted = withLetters([](QChar c, int) { return QChar(c.unicode() - 29); });
        row("shifted font", shifted, GarbleCause::WrongCharacters);
        row("shifted font without spaces", QString(shifted).remove(' '), GarbleCause::WrongCharacters);
        row("numbered glyphs",
            "!\"#$ %&'()\"&* &*#+) ,- +.+# &+ /,-0'1,2) ,+1 3#+1) .-) ),%)4 1'.33) ,+1 *3,+#) 5&' , %##(6",
            GarbleCause::WrongCharacters);
        row("wrong code page", "Ìàñòåðñêàÿ îòêðûòà ïî ñóááîòàì ñ äåâÿòè äî ïÿòè", GarbleCause::WrongCharacters);
        row("lost spaces", QString(prose).remove(' '), GarbleCause::LostSpaces);
        row("letter-spacing", withLetters([](QChar c, int) { return QString(c) + ' '; }).simplified(),
            GarbleCause::LetterSpacing);
        row("unmapped", withLetters([](QChar c, int index) { return index % 4 == 0 ? QChar(0xFFFD) : c; }),
            GarbleCause::UnknownCharacters);
        row("glyph numbers", "(cid:55)(cid:75)(cid:72) (cid:90)(cid:82)(cid:85)", GarbleCause::UnknownCharacters);
        row("poor OCR",
            withLetters([](QChar c, int index) { return index % 9 == 1 ? QString("»*^&").at(index % 4) : c; }),
            GarbleCause::PoorOcr);

        row("prose", prose);
        row("empty", "");
        row("long words", "Die Lehrer*innen und Schüler*innen lesen mit Kolleg*innen die "
                          "Donaudampfschifffahrtsgesellschaftsordnung, und zwar an jedem Samstag um neun Uhr morgens.");
        row("few vowels", "Ve čtvrtek zmrzl vlk, který prchl skrz tvrz, a proto jsme celý den zůstali doma v teple.");
        row("Chinese",
            "工作坊每个星期六上午九点开门，会员可以借用锯子、电钻和刨子，借期为一个星期。逾期归还每天收取两欧元。");
        row("Hindi", "कार्यशाला शनिवार को नौ बजे खुलती है और एक सप्ताह के लिए आरी उधार देती है।");
        row("abbreviations", "Formats: PDF, HTML, XML, CSV, SVG, PNG, JPG, RTF, TXT, PPTX, XLSX, MHTML");
        row("table",
            "| GDP | CPI | PPP | NPV |\n|---|---|---|---|\n| (1,200.5) | -3.4% | $12.00* | n/a |\n| A | B | C | D |");
        row("formula", R"(Let $f(x) = \sum_{i=1}^{n} a_i x^i$, where x y z w v are such that a*b + c^2 <= (x-y)/z.)");
        row("code",
            "for (auto&& [k, v] : m) { if (!k->ok() && *p++ != '\\0') AbstractSingletonProxyFactoryBean::get(); }");
        row("bases", "ACGTTGCAAGGCTTACGATCGGATCCGATTACAGGCTTAACCGGTTAAGCT");
        row("address", "See https://example.org/averyveryverylongpathwithoutanyspacesinit for more.");
    }

    void examples() {
        QFETCH(QString, text);
        QFETCH(int, cause);
        QCOMPARE(static_cast<int>(judgeGarble(text.toStdString()).cause), cause);
    }

    void theShareAndTheWordsSayHowMuchAndWhere() {
        const std::string sound = prose.toStdString() + ' ';
        const std::string text = sound + QString(prose).remove(' ').toStdString();
        const Garble garble = judgeGarble(text);
        QVERIFY(garble.share > 0.35 && garble.share < 0.55);
        QCOMPARE(garble.words, (std::vector<Span>{{sound.size(), text.size()}}));
    }

    void codeBlocksAreNotJudgedByTheirWords() {
        Document document{.text = "Key:\n" + QString(prose).remove(' ').toStdString()};
        QVERIFY(judgeGarble(document, {0, document.text.size()}));
        document.blocks = {{{5, document.text.size()}, BlockKind::Code}};
        QVERIFY(!judgeGarble(document, {0, document.text.size()}));
        QVERIFY(!judgeGarble(document, {9, document.text.size()}));
    }

    void anyTextGetsAShareAndWordsInsideIt() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 500; ++trial) {
            const std::string text = test::randomText(random, 20);
            const Garble garble = judgeGarble(text);
            QVERIFY(garble.share >= 0 && garble.share <= 1);
            QCOMPARE(garble.words.empty(), !garble);
            for (const Span word : garble.words)
                QVERIFY(!word.empty() && word.end <= text.size() && !isContinuation(text[word.start]));
        }
    }
};

QTEST_GUILESS_MAIN(GarbleTest)
#include "test.moc"
