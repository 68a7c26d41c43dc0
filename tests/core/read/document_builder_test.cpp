#include "core/base/utf8.h"
#include "core/read/document_builder.h"
#include "core/read/extraction_cache.h"
#include "core/read/inline_marks.h"
#include "core/read/symbol_fonts.h"
#include "tests/support/checks.h"

#include <array>
#include <random>

using namespace chunkscope;
using test::q;

namespace {

/// With furniture brackets for `{` and `}`.
std::string marked(std::string_view pattern) {
    std::string text;
    for (const char c : pattern)
        text += c == '{' ? furnitureStart : c == '}' ? furnitureEnd : std::string_view(&c, 1);
    return text;
}

/// The text, with its inline furniture in `{}`.
QString shown(const Document& document) {
    std::string text = document.text;
    for (auto span = document.inlineFurniture.rbegin(); span != document.inlineFurniture.rend(); ++span)
        text.insert(span->end, "}").insert(span->start, "{");
    return q(text);
}

} // namespace

class DocumentBuilderTest : public QObject {
    Q_OBJECT
private slots:
    void bracketsBecomeInlineFurniture_data() {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("expected");
        QTest::newRow("glued") << "is {20}30" << "is {~~20~~}30";
        QTest::newRow("with its space") << "are {not }lent" << "are {~~not~~ }lent";
        QTest::newRow("both spaces") << "is{ 20 }30" << "is {~~20~~ }30";
        QTest::newRow("word by word") << "are {not} {yet} lent" << "are {~~not yet~~} lent";
        QTest::newRow("nested and touching") << "a {b{c}}{d} e" << "a {~~bcd~~} e";
        QTest::newRow("unbalanced") << "a} b {c " << "a b {~~c~~}";
        QTest::newRow("blank") << "{ }a{ }b{}" << "a b";
    }
    void bracketsBecomeInlineFurniture() {
        QFETCH(QString, given);
        QFETCH(QString, expected);
        DocumentBuilder builder;
        const Span span = builder.paragraph(marked(given.toStdString()));
        const Document document = builder.finish();
        QCOMPARE(shown(document), expected);
        QCOMPARE(span, (Span{0, document.text.size()}));
    }

    void aBlockOfNothingElseIsFurniture() {
        DocumentBuilder builder;
        builder.heading(1, marked("{Draft}"));
        builder.heading(1, marked("{Old }Rules"));
        builder.listItem(0, "-", "one");
        builder.listItem(0, "-", marked("{two}"));
        builder.table({{marked("{a}")}, {marked("{b}")}});
        const Document document = builder.finish();
        QCOMPARE(shown(document),
                 "~~Draft~~\n\n# {~~Old~~ }Rules\n\n- one\n- ~~two~~\n\n| ~~a~~ |\n| --- |\n| ~~b~~ |");
        QCOMPARE(q(document.title), "Rules");
        QCOMPARE(document.blocks.size(), 5);
        for (const std::size_t index : {0, 3, 4})
            QCOMPARE(document.blocks[index].kind, BlockKind::Furniture);
    }

    void aTableMarksItsHeaderRowsAndStruckRows() {
        DocumentBuilder builder;
        const auto cells =
            builder.table({{"", "Loans"}, {"Tool", "Open"}, {marked("{saw}"), ""}, {"a|b", marked("{1}2")}}, 2);
        const Document document = builder.finish();
        QCOMPARE(shown(document),
                 "|  | Loans |\n| --- | --- |\n| Tool | Open |{\n| ~~saw~~ |  |}\n| a\\|b | {~~1~~}2 |");
        QCOMPARE(q(cells[3][1].of(document.text)), "~~1~~2");
        for (std::size_t row = 1; row <= 5; ++row)
            QCOMPARE(document.blocks[row].level == Block::headerRow, row <= 3);
    }

    void anAppendedDocumentKeepsItsFurniture() {
        DocumentBuilder inner;
        inner.paragraph(marked("a {b}"));
        inner.heading(1, marked("c {d}"));
        inner.paragraph(marked("{e} f"));
        DocumentBuilder outer;
        outer.paragraph("first");
        outer.append(inner.finish(), 2);
        QCOMPARE(shown(outer.finish()), "first\n\na {~~b~~}\n\n### c {~~d~~}\n\n{~~e~~} f");
    }

    void anyBracketsGiveASoundDocument() {
        std::mt19937 random(1);
        constexpr std::array<std::string_view, 7> parts{"{", "}", " ", "\n", "é", "한", "|"};
        for (int round = 0; round < 2000; ++round) {
            std::string pattern;
            for (auto count = random() % 8; count > 0; --count)
                pattern += parts[random() % parts.size()];
            const std::string text = marked(pattern);
            DocumentBuilder builder;
            builder.heading(1, text);
            builder.listItem(1, "-", text);
            builder.code(text);
            builder.table({{text, "a"}, {text}});
            const Document document = builder.finish();
            QVERIFY2(validUtf8(document.text + document.title) == document.text + document.title, pattern.c_str());
            for (const Block& block : document.blocks)
                QVERIFY2(!block.span.empty() && trimmed(document.text, block.span) == block.span, pattern.c_str());
            std::size_t reached = 0;
            for (const Span span : document.inlineFurniture) {
                QVERIFY2(span.start >= reached && !span.empty() && span.end <= document.text.size(), pattern.c_str());
                reached = span.end;
            }
        }
    }

    void raisedAndLoweredTextDoesNotJoinANumber() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"4", "⁴"},     {"−3 ", "⁻³ "},  {"1,2", "¹,²"}, {"a", "ᵃ"},        {"iv", "ⁱᵛ"},
            {"n+1", "ⁿ⁺¹"}, {"0.5", "^0.5"}, {"T", "^T"},    {"3ab", "^(3ab)"}, {"[1]", "[1]"},
            {"(2)", "(2)"}, {"th", "th"},    {"†", "†"},     {" ", " "}};
        for (const auto& [given, expected] : cases)
            QCOMPARE(q(raised(given)), q(expected));
        QCOMPARE(q("H" + lowered("2") + "O"), "H₂O");
        QCOMPARE(q(lowered("max")), "max");
    }

    void symbolFontsGiveWhatTheyShow() {
        QCOMPARE(symbolCharacter("Wingdings", 0xF0FE), U'☑');
        QCOMPARE(symbolCharacter("ABCDEF+Wingdings-Regular", 'o'), U'☐');
        QCOMPARE(symbolCharacter("Wingdings", 0xA8), U'☐');
        QCOMPARE(symbolCharacter("Wingdings", 'x'), U'☒');
        QCOMPARE(symbolCharacter("Wingdings 2", 'T'), U'☒');
        QCOMPARE(symbolCharacter("Wingdings2", 0xF0A3), U'☐');
        QCOMPARE(symbolCharacter("Webdings", 'r'), U'✗');
        QCOMPARE(symbolCharacter("ZapfDingbats", '4'), U'✔');
        QCOMPARE(symbolCharacter("SymbolMT", 'm'), U'μ');
        QCOMPARE(symbolCharacter("Segoe UI Symbol", 'm'), U'm');
        QCOMPARE(symbolCharacter("Wingdings", '%'), U'\0');
    }

    void theCacheKeepsEveryField() {
        const Document document{
            .text = "a b", .inlineFurniture = {{2, 3}}, .codeLanguage = "c", .unreadPictures = {{4}}};
        const std::string key = extractionKey("bytes", "settings");
        storeExtraction(key, document);
        const Document loaded = loadExtraction(key).value_or(Document());
        QCOMPARE(shown(loaded), "a {b}");
        QCOMPARE(q(loaded.codeLanguage), "c");
        QCOMPARE(loaded.unreadPictures.at(0).page, 4);
    }
};

QTEST_GUILESS_MAIN(DocumentBuilderTest)
#include "test.moc"
