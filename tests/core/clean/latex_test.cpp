#include "core/clean/clean.h"
#include "core/read/formats.h"
#include "tests/support/checks.h"

using namespace chunkscope;
using test::q;

namespace {

Document cleaned(const QString& source, std::string_view rules) {
    const Document document = readDocument({"case.tex", source.toStdString(), {}}, {});
    return cleanDocument(document, {.rules = RuleSet::parse(rules)}).document;
}

} // namespace

class LatexTest : public QObject {
    Q_OBJECT

private slots:
    void meaningIsKept_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* source, const char* expected) {
            QTest::newRow(name) << source << expected;
        };
        row("siunitx",
            "At \\SI{230}{\\volt}, \\qty[mode=text]{9.8}{\\kilo\\metre\\per\\second\\squared} or \\qty{5}{\\percent}.",
            "At 230 V, 9.8 km/s² or 5%.");
        row("products of units",
            "\\SI{3}{\\newton\\metre}, \\si{\\cubic\\centi\\metre}, \\unit{kg.m^2/s^{-1}}, \\SI{4}{\\micro m}, "
            "\\SI{2}{\\per\\second}",
            "3 N m, cm³, kg m²/s⁻¹, 4 µm, 2/s");
        row("abbreviations and unknown units",
            "\\SI{50}{\\kHz}, \\SI{3}{\\um}, \\SI{2}{\\furlong}, \\SI{20}{^\\circ C}",
            "50 kHz, 3 µm, 2 furlong, 20 °C");
        row("ranges and lists",
            "\\SIrange{10}{20}{\\degreeCelsius}; \\numlist{1;2;3}; \\qtyproduct{2 x 3}{\\m}; \\ang{12;30;}; \\num{1.2 "
            "\\pm 0.1}",
            "10 °C to 20 °C; 1, 2 and 3; 2 m × 3 m; 12°30′; 1.2 ± 0.1");
        row("other packages",
            "\\unit[230]{V}, \\unitfrac[3]{m}{s}, \\unit{5}{\\kilo\\gram}, 1\\nicefrac{1}{2}, 20\\celsius, 90\\degree, "
            "\\EUR{5}",
            "230 V, 3 m/s, 5 kg, 1 1/2, 20°C, 90°, 5 €");
        row("own units and macros",
            "\\DeclareSIUnit\\rpm{r/min}\\newcommand{\\mass}[1]{\\SI{#1}{\\kilogram}}\\SI{900}{\\rpm} and \\mass{12}",
            "900 r/min and 12 kg");
        row("formulas", "$\\qty(x) = \\SI{3}{\\volt}$", "$\\qty(x) = \\SI{3}{\\volt}$");
        row("raised and lowered", "10\\textsuperscript{4}, 4\\textsuperscript{th}, H\\textsubscript{2}O",
            "10⁴, 4th, H₂O");
        row("footnote marks", "30\\footnotemark[2], 40\\tnote{1}, 50\\endnote{2 more}, 60\\mymark{3}, \\ratio{1}{2}",
            "30, 40¹, 50 (2 more), 60 3, 1 2");
        row("boxes", "$\\boxtimes$ saw \\Square{} axe \\ding{51} \\CheckBox[checked]{Paid}", "☒ saw ☐ axe ✓ Paid ☒");
        row("struck out", "It is \\sout{20} 30, \\deleted[id=A]{not} \\replaced{lent}{sold}\\iffalse never\\fi.",
            "It is 30, lent.");
        row("such that", "\\emph{All} x \\st{} y", "All x y");
    }

    void meaningIsKept() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        QCOMPARE(q(cleaned(source, "academic").text), expected);
    }

    void struckOutTextGoesOrIsMarked() {
        const QString source =
            "\\usepackage{soul}\\title{Fees \\sout{2025} 2026}\n\\section{New \\st{old} fees}\nIt is \\sout{20}30.";
        const Document standard = cleaned(source, "standard");
        QVERIFY(q(standard.text).endsWith("\\section{New fees}\nIt is 30."));
        QCOMPARE(q(standard.title), "Fees 2026");
        QVERIFY(q(cleaned(source, "latex").text).endsWith("# New ~~old~~ fees\nIt is ~~20~~30."));
    }
};

QTEST_GUILESS_MAIN(LatexTest)
#include "test.moc"
