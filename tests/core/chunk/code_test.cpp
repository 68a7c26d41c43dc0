#include "core/export/records.h"
#include "core/text/code/code_units.h"
#include "tests/support/checks.h"
#include "tests/support/laws.h"
#include "tests/support/runs.h"

#include <random>

using namespace chunkscope;
using test::q;

namespace {

/// "class A: 0-3" for each definition, with its lines that are not blank.
QStringList definitionsOf(const QString& code, const QString& language) {
    const std::string text = code.toStdString();
    QStringList found;
    for (const CodeUnit& unit : findCodeStructure(text, {0, text.size()}, language.toStdString()).units)
        if (!unit.signature.empty())
            found << QString("%1: %2-%3").arg(q(unit.signature)).arg(unit.lines.start).arg(unit.lines.end - 1);
    return found;
}

Result inWords(const std::string& text, int size, const std::string& name) {
    return test::chunked(text, {{"unit", "words"}, {"size", std::to_string(size)}, {"overlap", "0"}}, name);
}

const std::string desk = "class Desk:\n"
                         "    \"\"\"Lends tools.\"\"\"\n"
                         "\n"
                         "    # Only members may borrow.\n"
                         "    @checked\n"
                         "    def lend(self, tool):\n"
                         "        \"\"\"Hands a tool over.\n"
                         "\n"
                         "        The loan runs ten days.\n"
                         "        \"\"\"\n"
                         "        return Loan(tool)\n"
                         "\n"
                         "    # Late tools cost a fee.\n"
                         "    def take_back(self, loan):\n"
                         "        fee = late_fee(loan)\n"
                         "        return Receipt(loan, fee)\n";

} // namespace

class CodeTest : public QObject {
    Q_OBJECT

private slots:
    void definitionsAreFoundPastStringsAndComments_data() {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QStringList>("definitions");
        QTest::newRow("Python") << "python"
                                << "def f(a,\n      b):\n    s = '''\ndef g():\n'''\n# note (\n    return s\nx = 1"
                                << QStringList{"def f(a, b): 0-6"};
        QTest::newRow("JavaScript")
            << "js" << "function f() {\n  return `}${ {a: 1}.a }` + /[}]/.source\n}\nconst g = () => {\n  f('}')\n}"
            << QStringList{"function f(): 0-2", "const g = () =>: 3-5"};
        QTest::newRow("TypeScript")
            << "ts"
            << "@Injectable({\n  a: 1,\n})\nexport class A {\n  b(): void {\n    if (c) {\n      d()\n    }\n  }\n}"
            << QStringList{"export class A: 0-9", "b(): void: 4-8"};
        QTest::newRow("Java") << "java"
                              << "class A {\n  @Override\n  int f()\n      throws E {\n    return '}';\n  }\n}"
                              << QStringList{"class A: 0-6", "int f() throws E: 1-5"};
        QTest::newRow("C")
            << "c" << "static int\nf(void)\n{\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  } /* } */\n}\nint x;"
            << QStringList{"static int f(void): 0-9"};
        QTest::newRow("C++") << "cpp" << "A::A()\n    : b(1'000),\n      c(R\"x(})\")x\") {\n  d();\n}\nint e;"
                             << QStringList{"A::A() : b(1'000), c(R\"x(})\")x\"): 0-4"};
        QTest::newRow("C#") << "cs" << "class A\n{\n  [Fact]\n  void F()\n  {\n    G(@\"\\\", \"}\");\n  }\n}"
                            << QStringList{"class A: 0-7", "void F(): 2-6"};
        QTest::newRow("Go") << "go" << "var s = `\n{`\nfunc (d *Desk) Lend() {\n\treturn\n}"
                            << QStringList{"func (d *Desk) Lend(): 2-4"};
        QTest::newRow("a Rust trait") << "rs" << "trait A:\n    B + C\n{\n    fn f();\n}"
                                      << QStringList{"trait A: B + C: 0-4"};
        QTest::newRow("Rust") << "rust"
                              << "#[test]\nfn f<'a>(x: &'a T)\nwhere\n    T: A,\n{\n    g('{', r#\"\"}\"#);\n}"
                              << QStringList{"fn f<'a>(x: &'a T) where T: A,: 0-6"};
    }

    void definitionsAreFoundPastStringsAndComments() {
        QFETCH(QString, language);
        QFETCH(QString, code);
        QTEST(definitionsOf(code, language), "definitions");
    }

    void aMethodStaysWithItsCommentAndNamesItsClass() {
        const Records records(inWords(desk, 28, "desk.py"));
        QCOMPARE(records.size(), 2U);
        QVERIFY(q(records.at(0).text).endsWith("return Loan(tool)"));
        QVERIFY(q(records.at(1).text).startsWith("# Late tools cost a fee."));
        QCOMPARE(q(records.at(1).context), "class Desk\n\n");
        QCOMPARE(q(records.at(0).findings), QStringList());
        QCOMPARE(q(records.at(0).policy), "structure-v2");
    }

    void aFunctionThatIsTooLongIsNotCutInsideItsDocstring() {
        const Result result = inWords(desk, 16, "desk.py");
        QCOMPARE(test::textsOf(result)
                     .filter("Hands a tool over.\n\n        The loan runs ten days.\n        \"\"\"")
                     .size(),
                 1);
        QVERIFY(std::ranges::count(result.set->contexts, "class Desk > def lend(self, tool)\n\n") > 0);
    }

    void aLongFencedBlockIsCutTheSameWayUnderItsHeading() {
        const Result result = inWords("# API\n\n```python\n" + desk + "\n" + desk + "```\n", 36, "api.md");
        QVERIFY(std::ranges::count(result.set->contexts, "API > class Desk\n\n") > 0);
        QCOMPARE(result.analysis->statistics.count(Finding::CodeCut), 0U);
    }

    void jsonIsCutBetweenRecordsWithTheKeyPathAsContext() {
        for (const std::string gap : {"", "\n  "}) {
            std::string json = "{\"shop\":{\"tools\":[";
            for (int i = 0; i < 12; ++i)
                json += (i > 0 ? "," : "") + gap + "{\"name\":\"saw, no. " + std::to_string(i) +
                        "\",\"note\":\"a } in text\"}";
            const Result result = inWords(json + "]}}", 22, "tools.json");
            QVERIFY(result.chunks().size() > 2);
            for (std::size_t i = 1; i < result.chunks().size(); ++i) {
                QVERIFY(result.chunks()[i].span.of(result.text()).starts_with("{\"name\""));
                QCOMPARE(q(result.set->contextOf(result.chunks()[i])), "shop > tools\n\n");
            }
            QCOMPARE(result.analysis->statistics.findingCount(), 0U);
        }
    }

    void brokenCodeStillKeepsTheLaws() {
        constexpr std::array parts{"{",      "}",  "(",  ")",  "[",      "]",      "\"",    "'",
                                   "`",      "\\", "\n", "\n", "\n  ",   "\n\n",   "/*",    "*/",
                                   "//",     "#",  ",",  ":",  ";",      "@",      "def f", "class A",
                                   "\"\"\"", "${", "é",  " ",  "\u00a0", "\u0301", "#else"};
        constexpr std::array names{"a.py", "a.js", "a.java", "a.cpp", "a.cs", "a.go", "a.rs", "a.json"};
        for (unsigned seed = 0; seed < 800; ++seed) {
            std::mt19937 random(seed);
            std::string code;
            for (auto count = random() % 150; count > 0; --count)
                code += parts.at(random() % parts.size());
            const Settings settings{{"unit", "chars"}, {"size", std::to_string(4 + random() % 60)}, {"clean", "none"}};
            const std::string broken = test::brokenLaw(test::chunked(code, settings, names.at(seed % names.size())));
            QVERIFY2(broken.empty(), (broken + ", seed " + std::to_string(seed)).c_str());
        }
    }
};

QTEST_APPLESS_MAIN(CodeTest)
#include "test.moc"
