#include "core/read/formats.h"
#include "tests/support/checks.h"

#include <QJsonDocument>

#include <array>
#include <random>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

// It comes first, since moc cannot read past the raw strings below.
class CodeReadersTest : public QObject {
    Q_OBJECT

private slots:
    void aSourceFileKnowsItsLanguage();
    void jsonEscapesAreLetters();
    void jsonKeepsItsValue();
    void pictureDataIsNotText();
    void aNotebookGivesItsCells();
    void outputsGiveWhatAPersonSees();
    void aBrokenNotebookSaysSo();
};

namespace {

const string picture = "iVBORw0KGgo" + string(80, 'A');

Document read(const string& name, const string& bytes) {
    return readDocument({name, bytes, {}}, {});
}

QString notebookText(const string& cells, const string& metadata = "{}") {
    return q(read("a.ipynb", R"({"cells": [)" + cells + R"(], "metadata": )" + metadata + "}").text);
}

QString outputText(const string& outputs) {
    return notebookText(R"({"cell_type": "code", "source": [], "outputs": [)" + outputs + "]}");
}

} // namespace

void CodeReadersTest::aSourceFileKnowsItsLanguage() {
    const std::vector<std::pair<string, string>> cases{
        {"a.PY", "python"},          {"a.tsx", "typescript"}, {"a.h", "cpp"},    {"a.cs", "csharp"},
        {"CMakeLists.txt", "cmake"}, {"a.jsonl", "json"},     {"tool", "python"}};
    for (const auto& [name, language] : cases)
        QCOMPARE(q(read(name, "#!/usr/bin/env python3.11\nx\n").codeLanguage), q(language));
}

void CodeReadersTest::jsonEscapesAreLetters() {
    const Document document =
        read("a.json", R"({"\u00e9": "\u62bc\ud83d\ude00\/\u003c \u0022\u005c\u000a\n\\u00e9 \ud800"})");
    QCOMPARE(q(document.text), R"({"é": "押😀/< \u0022\u005c\u000a\n\\u00e9 �"})");
    QCOMPARE(document.blocks.size(), 1U);
    QCOMPARE(document.blocks[0].kind, BlockKind::Code);
}

void CodeReadersTest::jsonKeepsItsValue() {
    constexpr std::array parts{"\\\\",    "\\\"",           "\\/", "\\n", "u0041", "\\u0041", "\\u005c", "\\u0022",
                               "\\u0001", "\\ud83d\\ude00", "é"};
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        string json = "[\"";
        for (auto count = random() % 6; count > 0; --count)
            json += parts.at(random() % parts.size());
        json += "\"]";
        const auto valueOf = [](const string& text) {
            return QJsonDocument::fromJson(QByteArray::fromStdString(text));
        };
        QVERIFY2(!valueOf(json).isNull() && valueOf(read("a.json", json).text) == valueOf(json), json.c_str());
    }
}

void CodeReadersTest::pictureDataIsNotText() {
    const Document json =
        read("a.json", R"([")" + picture + R"(\nAAAA\n", "data:image\/png;base64,)" + picture + R"("])");
    QCOMPARE(q(json.text), R"(["", "data:image/png;base64,"])");
    QVERIFY(q(json.warnings.at(0)).contains("2 embedded files"));
    QCOMPARE(q(read("a.css", "a { b: url(data:image/png;base64," + picture + ") }").text),
             "a { b: url(data:image/png;base64,) }");
}

void CodeReadersTest::aNotebookGivesItsCells() {
    const string cells =
        R"({"cell_type": "markdown", "source": ["# Loans\n", "text"]}, {"cell_type": "code", "source": "x <- 1"},
                                {"cell_type": "code", "source": "%%bash\nls"}, {"cell_type": "raw", "source": "r\u0000aw"})";
    QCOMPARE(notebookText(cells, R"({"kernelspec": {"language": "R"}, "n": NaN})"),
             "# Loans\ntext\n\n```r\nx <- 1\n```\n\n```bash\n%%bash\nls\n```\n\n```\nraw\n```");
    QCOMPARE(q(read("a.ipynb", R"({"worksheets": [{"cells": [{"cell_type": "heading", "level": 2, "source": "Old"},
                                      {"cell_type": "code", "input": "1"}]}]})")
                   .text),
             "## Old\n\n```python\n1\n```");
}

void CodeReadersTest::outputsGiveWhatAPersonSees() {
    QCOMPARE(
        outputText(
            R"({"output_type": "stream", "text": "10%\r"}, {"output_type": "stream", "text": "\u001b[31m100%\u001b[0m\n"})"),
        "```output\n100%\n```");
    QCOMPARE(outputText(R"({"ename": "KeyError", "evalue": "saw", "traceback": ["x"]})"),
             "```output\nKeyError: saw\n```");
    QCOMPARE(outputText(R"({"data": {"image/png": ")" + picture + R"(", "text/plain": "<Figure>"}})"), "");
    QCOMPARE(
        outputText(R"({"data": {"text/plain": "a b", "text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>"}})"),
        "| a | b |\n| --- | --- |\n| 1 | 2 |");
}

void CodeReadersTest::aBrokenNotebookSaysSo() {
    for (const char* text : {"{\"cells\": [", "{}", "[1]"})
        QCOMPARE(errorOf([&] { read("a.ipynb", text); }).value().code(), ErrorCode::Damaged);
    QCOMPARE(
        notebookText(
            R"(1, null, {"cell_type": 2, "source": {"a": []}}, {"cell_type": "code", "outputs": [3, {"data": 4}]})",
            "7"),
        "");
}

QTEST_GUILESS_MAIN(CodeReadersTest)
#include "test.moc"
