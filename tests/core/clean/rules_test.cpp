#include "core/base/utf8.h"
#include "core/clean/redline.h"
#include "core/export/report/report.h"
#include "core/read/formats.h"
#include "core/text/language.h"
#include "tests/support/checks.h"
#include "tests/support/random_text.h"

#include <array>

using namespace chunkscope;
using test::errorOf;
using test::q;

namespace {

Document read(const std::string& text, const std::string& name = "case.txt") {
    return readDocument({name, text, {}}, {});
}

Cleaned clean(const Document& document, std::string_view rules) {
    return cleanDocument(document, {.rules = RuleSet::parse(rules)});
}

std::string replaced(const std::string& text, std::vector<Replacement> rules, const std::string& name = "case.txt") {
    return cleanDocument(read(text, name), {.rules = {}, .replacements = std::move(rules)}).document.text;
}

/// Awkward text with work for every rule.
std::string noisyText(std::mt19937& random) {
    static constexpr std::array noise{"cafÃ©",
                                      "â€™",
                                      "Ã",
                                      "©",
                                      "\u00ad",
                                      "\u200b",
                                      "\u200e",
                                      "\x07",
                                      "\x1b[31m",
                                      "ﬁ",
                                      "gar-\nden",
                                      "-\n",
                                      "self-\nmade",
                                      "\r",
                                      "\f",
                                      "\n\fPage 1\n",
                                      "   ",
                                      "`",
                                      "<b>",
                                      "</b>",
                                      "<p>",
                                      "&amp;",
                                      "&#10;",
                                      "www.a.org",
                                      "https://a.org/x",
                                      "\\textbf{",
                                      "}",
                                      "\\cite{a}",
                                      "$",
                                      "\\\\",
                                      "\\'e",
                                      " [1, 2]",
                                      "[",
                                      "]",
                                      " (Oak et al., 2020)",
                                      "ann@mail.org",
                                      "Mr Obi ",
                                      "Obi",
                                      "Anna ",
                                      "call 415-555-2671",
                                      "4111 1111 ",
                                      "10.20.30.40",
                                      "|",
                                      "Table 1: Fees",
                                      "<sup>",
                                      "</sup>",
                                      "\\SI{3}{",
                                      "\\per",
                                      "\\up{",
                                      "\"name\": \"",
                                      "\\u00e9",
                                      "４１１１",
                                      "п©п╦"};
    std::string text;
    for (auto parts = random() % 24; parts > 0; --parts)
        text += random() % 2 == 0 ? noise[random() % noise.size()] : test::randomText(random, 1);
    return text;
}

/// A preset, or any choice of rules.
RuleSet randomRules(std::mt19937& random) {
    if (random() % 2 == 0)
        return RuleSet::parse(cleaningPresets()[2 + random() % 3]);
    RuleSet rules;
    for (const RuleInfo& info : allRules())
        rules = rules.with(info.rule, info.rule != Rule::Replace && random() % 2 == 0);
    return rules;
}

/// Markdown in which what stands between ⟦ and ⟧ is inline furniture.
Document withFurniture(std::string text) {
    std::vector<Span> spans;
    for (std::size_t start = 0; (start = text.find("⟦", start)) != std::string::npos;) {
        spans.push_back({start, text.erase(start, 3).find("⟧", start)});
        text.erase(spans.back().end, 3);
    }
    Document document = read(text, "case.md");
    document.inlineFurniture = spans;
    return document;
}

struct Trial {
    Document extracted;
    RuleSet rules;

    std::string label() const {
        std::string escaped;
        for (const char c : extracted.text)
            escaped += c >= 0 && c < ' ' ? "\\x" + QByteArray(1, c).toHex().toStdString() : std::string(1, c);
        return extracted.format + ", " + rules.toString() + ": " + escaped;
    }
};

std::vector<Trial> trials() {
    std::mt19937 random(5);
    std::vector<Trial> all;
    for (int count = std::max(1500, qEnvironmentVariableIntValue("CHUNKSCOPE_TRIALS")); count > 0; --count)
        all.push_back({read(noisyText(random), count % 2 == 0 ? "case.txt" : "case.md"), randomRules(random)});
    return all;
}

std::string pages(const std::function<std::string(int)>& page, int count = 6) {
    std::string text;
    for (int number = 1; number <= count; ++number)
        text += page(number) + (number < count ? "\f" : "");
    return text;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void cleaningTwiceEqualsCleaningOnce() {
        for (Trial trial : trials()) {
            trial.rules = trial.rules.with(Rule::Tags, false);
            const Document once = cleanDocument(trial.extracted, {trial.rules}).document;
            QVERIFY2(cleanDocument(once, {trial.rules}).document.text == once.text, trial.label().c_str());
        }
    }

    void everyOffsetMapsBackToTheRightText() {
        for (const Trial& trial : trials()) {
            const std::string& before = trial.extracted.text;
            const Cleaned cleaned = cleanDocument(trial.extracted, {trial.rules});
            const std::string& after = cleaned.document.text;
            const std::string label = trial.label();
            QVERIFY2(validUtf8(after) == after, label.c_str());

            std::vector<bool> edited(before.size());
            for (const AppliedEdit edit : cleaned.edits)
                std::fill_n(edited.begin() + static_cast<std::ptrdiff_t>(edit.source.start), edit.source.size(), true);
            std::vector<bool> kept(after.size());
            for (std::size_t at = 0; at < before.size(); ++at) {
                if (edited[at])
                    continue;
                const Span now = cleaned.map.fromSource({at, at + 1});
                QVERIFY2(now.of(after) == before.substr(at, 1), label.c_str());
                QVERIFY2(cleaned.map.toSource(now) == (Span{at, at + 1}), label.c_str());
                kept[now.start] = true;
            }
            Span last;
            for (std::size_t at = 0; at < after.size(); ++at) {
                const Span source = cleaned.map.toSource({at, at + 1});
                QVERIFY2(source.start >= last.start && source.end >= last.end, label.c_str());
                last = source;
                const auto holdsIt = [&](const AppliedEdit& edit) { return edit.source.contains(source); };
                QVERIFY2(kept[at] || std::any_of(cleaned.edits.begin(), cleaned.edits.end(), holdsIt), label.c_str());
            }
        }
    }

    void aRedlineHoldsBothTexts() {
        constexpr auto inMarked = Redline::Text::Marked;
        for (const Trial& trial : trials()) {
            const Cleaned cleaned = cleanDocument(trial.extracted, {trial.rules});
            const Redline redline(trial.extracted, cleaned);
            std::string before = redline.document().text;
            std::string after = before;
            for (auto mark = redline.marks().rbegin(); mark != redline.marks().rend(); ++mark) {
                const Span whole = mark->in(inMarked);
                before.erase(mark->removed.end, whole.end - mark->removed.end);
                after.erase(whole.start, mark->inserted.start - whole.start);
                QVERIFY2(!whole.empty(), trial.label().c_str());
            }
            QVERIFY2(before == trial.extracted.text && after == cleaned.document.text, trial.label().c_str());
            for (const auto& [side, text] :
                 {std::pair(Redline::Text::Extracted, before), std::pair(Redline::Text::Cleaned, after)})
                for (std::size_t at = 0; at < text.size(); ++at) {
                    const std::size_t marked = redline.convert(at, side, inMarked);
                    QCOMPARE(redline.document().text[marked], text[at]);
                    QCOMPARE(redline.convert(marked, inMarked, side), at);
                }
            for (std::size_t at = 0; at < before.size(); ++at)
                if (redline.firstKept({at, at + 1}, Redline::Text::Extracted))
                    QCOMPARE(after[redline.convert(at, Redline::Text::Extracted, Redline::Text::Cleaned)], before[at]);
        }
    }

    void aRedlineShowsAReplacementForItsWholeWord() {
        const auto marked = [](const char* text) {
            const Document document{.text = text};
            return q(Redline(document, cleanDocument(document, {})).document().text);
        };
        QCOMPARE(marked("An oﬃce, a ﬂuﬀy ﬁn."), q("An oﬃce→office, a ﬂuﬀy→fluffy ﬁn→fin."));
        QCOMPARE(marked("Too   wide"), "Too   wide");
        QCOMPARE(marked("工具ﬁ工具"), q("工具ﬁ→fi工具"));
    }

    void examples_data() {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* name, const char* rules, const char* text, const char* expected = nullptr) {
            QTest::addRow("%s: %s", rules, name)
                << QByteArray(rules) << QByteArray(text) << QByteArray(expected != nullptr ? expected : text);
        };
        row("all kinds", "newlines", "a\r\nb\rc\n", "a\nb\nc\n");
        row("composes", "nfc", "Zo\u0308e", "Zöe");
        row("once", "mojibake", "The cafÃ© isnâ€™t open", "The café isn’t open");
        row("twice", "mojibake", "The cafÃƒÂ© is open", "The café is open");
        row("part of a line", "mojibake", "Grüße from the cafÃ©", "Grüße from the café");
        row("symbol", "mojibake", "âœ“ done", "✓ done");
        row("lowered after it was misread", "mojibake", "cafãƒâ€šã‚â©");
        row("Cyrillic", "mojibake", "РџСЂРёРІРµС‚", "Привет");
        row("KOI8-R", "mojibake", "п©п╦п╩п╟ п╦ п╢я─п╣п╩я▄", "пила и дрель");
        row("DOS", "mojibake", "Das Passw├Ârter-Buch, ├╝brigens", "Das Passwörter-Buch, übrigens");
        row("one word in a rare page", "mojibake", "Это ╨┐╨╕╨╗╨░ мастера", "Это пила мастера");
        row("capitals", "mojibake", "FALA INGLÃŠS", "FALA INGLÊS");
        row("doubtful alone", "mojibake", "SLUTT PÃ…");
        row("doubtful among others", "mojibake", "SLUTT PÃ…\nfÃ¸r\nblÃ¥\nvÃ¦re", "SLUTT PÅ\nfør\nblå\nvære");
        row("formulas and drawings", "mojibake", "2/√π\n0–∞\na─┐\n5 Å²\nтак тем");
        row("sound", "standard", "¿Maïs? NÃO É “ISSO”… Add 1¾ kg, 10² m, NOT less.");
        row("invisible", "controls", "so\u00adft\u200b \x07\x1b[1mbold\ufeff", "soft bold");
        row("joiners that are needed", "controls", "👩‍🔬 می‌خواهم क्‍ष שלום\u200f ❤️");
        row("typographic only", "ligatures", "ﬁne oﬃce, œuvre, Straße", "fine office, œuvre, Straße");
        row("runs", "whitespace", "\n\nOne   two  \n\n\n\n    three\n", "One two\n\n    three");
        row("columns", "whitespace", "Tool     Fee\nsaw      2\ndrill    5");
        row("code", "standard", "```\nﬁ   x-\ny\n\n\n\nz\n```\n\nSee `a   b`.");
        row("everything", "flatten", " a\n\n b\t\u00a0c\n", "a b c");
        row("word list", "hyphens", "the gar-\nden is self-\nmade", "the garden is self-made");
        row("own spelling", "hyphens", "to co-operate, we co-\noperate", "to co-operate, we co-operate");
        row("own word", "hyphens", "a bookend, or book-\nend", "a bookend, or bookend");
        row("ranges", "hyphens", "pages 10-\n12, pre-\nand post-war", "pages 10-12, pre- and post-war");
        row("not across paragraphs", "hyphens", "a dash-\n\nboard");
        row("real ones", "tags", "A <b>bold</b> <a href=\"x\">link</a> &amp; &eacute;<br>next",
            "A bold link & é\nnext");
        row("scripts", "tags", "x <script>if (a) b();</script><!-- note -->y", "x y");
        row("meaning", "tags", "10<sup>3</sup> H<sub>2</sub>O, 2019<sup><a href=\"#n\">4</a></sup> <del>20</del>30",
            "10³ H₂O, 2019⁴ ~~20~~30");
        row("not tags", "tags", "If a < b and c > d, use List<Tool>; R&D; <ann@mail.org>");
        row("punctuation", "urls", "See https://a.org/x_(y), (www.b.org).", "See [URL], ([URL]).");
        row("words and mathematics", "latex", "We \\textbf{halve} $x_{i}^2$~\\cite{oak20}, na\\\"ively.",
            "We halve $x_{i}^2$, nai\u0308vely.");
        row("not LaTeX", "latex", "Open C:\\temp\\new for {50%} off");
        row("markers", "citations", "It works [1, 4] well (Oak et al., 2020; Elm and Ash, 2019).", "It works well.");
        row("not markers", "citations", "x[1] lies in [0, 1] (since 2020), see [2](a.md).");
        row("pairs", "table-rows", "| Tool | Fee |\n|---|---|\n| saw | 2 |\n| drill | |",
            "Tool: saw, Fee: 2\nTool: drill");
        row("caption", "table-rows", "Table 1: Fees\n\n| Tool | Fee |\n|---|---|\n| saw | 2 |",
            "Table 1: Fees\n\nTable 1: Fees — Tool: saw, Fee: 2");
    }

    void examples() {
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, expected);
        const Document document = read(text.toStdString(), rules == "tags" ? "case.txt" : "case.md");
        QCOMPARE(q(clean(document, rules.toStdString()).document.text), QString(expected));
    }

    void runningLinesGoButARepeatedWarningStays() {
        const std::array words{"saws", "drills", "planes", "clamps", "files", "rasps"};
        const std::string text = pages([&](int page) {
            const std::string tool = words.at(static_cast<std::size_t>(page - 1));
            return std::string(page % 2 == 0 ? "Tool Library" : "Handbook") + "\n\nWe lend " + tool +
                   ".\nWear goggles.\nReturn " + tool + " clean.\n\nPage " + std::to_string(page) + " of 6\n";
        });
        const Document cleaned = clean(read(text), "furniture").document;
        const QString after = q(cleaned.text);
        QVERIFY(!after.contains("Page") && !after.contains("Handbook") && !after.contains("Library"));
        QCOMPARE(after.count("Wear goggles."), 6);
        QCOMPARE(pageAt(cleaned, cleaned.text.find("We lend planes")), 3U);
    }

    void figuresThatChangeAndCountNoPagesStay() {
        const std::string text = pages([](int page) {
            const std::string own(static_cast<std::size_t>(page), 'a');
            return "Ledger 2026\nInvoice " + std::to_string(1040 + page) + "\nbody " + own + "\nend " + own +
                   "\nTotal " + std::to_string(page * page * 7) + ".20\n- " + std::to_string(211 + page) + " -\n";
        });
        const QString after = q(clean(read(text), "furniture").document.text);
        QCOMPARE(after.count("Invoice 104"), 6);
        QCOMPARE(after.count("Total"), 6);
        QVERIFY(!after.contains("Ledger") && !after.contains("- 21"));
    }

    void brokenWordsAreRejoinedInThePrintedLinesOfCellsAndHeadings() {
        Document document = read(
            "# Material prop- erties\n\n| long- term | A- B+ | pre- and post-war |\n|---|---|---|\n\nA dash- board",
            "case.md");
        document.title = "Material prop- erties";
        QCOMPARE(clean(document, "hyphens").document.text, document.text);
        document.format = "pdf";
        const Document cleaned = clean(document, "hyphens").document;
        QCOMPARE(q(cleaned.text),
                 "# Material properties\n\n| long-term | A- B+ | pre- and post-war |\n|---|---|---|\n\nA dash- board");
        QCOMPARE(q(cleaned.title), "Material properties");
    }

    void rowsCarryEveryHeaderRow() {
        Document document =
            read("| Tool | Loans | |\n|---|---|---|\n| Tool | Open | Late |\n| saw | 2 | 1 |", "case.md");
        document.blocks.at(3).level = Block::headerRow;
        QCOMPARE(q(clean(document, "table-rows").document.text), "Tool: saw, Loans Open: 2, Loans Late: 1");
    }

    void aLineOnHalfOfThePagesIsNoFurniture() {
        const std::string text = pages([](int page) {
            const std::string own(static_cast<std::size_t>(page), 'a');
            return (page <= 3 ? "Draft" : own) + "\nbody " + own + "\nend " + own + "\n";
        });
        QCOMPARE(clean(read(text), "furniture").document.text, text);
    }

    void furnitureThatAReaderMarkedGoes() {
        const Document document{
            .text = "Menu\n\nBody.\n\nFooter",
            .blocks = {{{0, 4}, BlockKind::Furniture}, {{6, 11}}, {{13, 19}, BlockKind::Furniture}}};
        const Document cleaned = clean(document, "furniture").document;
        QCOMPARE(cleaned.text, "Body.");
        QCOMPARE(cleaned.blocks, (std::vector<Block>{{{0, 5}}}));
    }

    void inlineFurnitureGoes_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* text, const char* expected) {
            QTest::newRow(name) << text << expected;
        };
        row("between words", "It is ⟦20⟧ 30, ⟦not⟧ ⟦at all⟧ less.", "It is 30, less.");
        row("against a word", "It is ⟦20⟧30 in colo⟦u⟧r", "It is 30 in color");
        row("with the only space", "are⟦ not ⟧lent, one⟦, two or⟧⟦ ⟧three, a⟦, b or c⟧d", "are lent, one three, a d");
        row("beside punctuation", "⟦Old⟧ New (⟦a⟧ b ⟦c⟧) ends ⟦here⟧.", "New (b) ends.");
        row("after Windows line ends", "a\r\nb\r\nc ⟦d⟧ e ⟦f\r\ng⟧\r\nh", "a\nb\nc e\nh");
        row("whole lines", "# ⟦Old⟧\n\n1. a\n2. ⟦b⟧\n3. c\n\n⟦Gone.⟧\n\nEnd", "1. a\n3. c\n\nEnd");
        row("a number is no bullet", "20⟦0⟧.", "20.");
        row("cells", "| a | ⟦b⟧ |\n|---|---|\n| ⟦1⟧ | ⟦2⟧ |\n| ⟦3⟧ 4 | 5 |", "| a | |\n|---|---|\n| 4 | 5 |");
        row("without spaces", "価格は⟦二十⟧三十、⟦a b⟧です", "価格は三十、です");
    }

    void inlineFurnitureGoes() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Document cleaned = clean(withFurniture(text.toStdString()), "newlines,furniture").document;
        QCOMPARE(q(cleaned.text), expected);
        QVERIFY(cleaned.inlineFurniture.empty());
    }

    void chunksGroupRowsThatStandAlone() {
        Recipe recipe{.clean = {.rules = RuleSet::parse("table-rows")}, .chunk = {.unit = Unit::Words, .size = 9}};
        const Result result = Pipeline(Source{"fees.csv", "Tool,Fee\nsaw,2\ndrill,5\nrasp,1\naxe,3\n", {}}).run(recipe);
        QCOMPARE(result.chunks().size(), 2U);
        QCOMPARE(result.chunks()[0].span.of(result.text()), "Tool: saw, Fee: 2\nTool: drill, Fee: 5");
        QCOMPARE(result.analysis->statistics.count(Finding::TableCut), 0U);
    }

    void theTitleIsCleanedToo() {
        QCOMPARE(clean({.text = "x", .title = "The ﬁrst  cafÃ©"}, "standard").document.title, "The first café");
    }

    void ownRulesRunInOrderAndSpareCode() {
        QCOMPARE(replaced("DRAFT\nfee 12 EUR", {{"^DRAFT\\n", ""}, {R"((?<n>\d+) EUR)", "$$${n}"}, {"\\$(1)", "$1:"}}),
                 "fee 1:2");
        QCOMPARE(replaced("aé", {{"x*", "-"}}), "-a-é-");
        QCOMPARE(replaced("saw\n\n```\nsaw\n```", {{"saw", "axe"}}, "case.md"), "axe\n\n```\nsaw\n```");
    }

    void badAndRunawayPatternsGetAMessage() {
        const auto cause = [](const Replacement& rule) {
            const auto error = errorOf([&] { replaced(std::string(60, 'a') + "!", {rule}); });
            return error && error->code() == ErrorCode::Option ? q(error->cause()) : QString();
        };
        QVERIFY(cause({"(a", ""}).contains("missing closing parenthesis"));
        QVERIFY(cause({"a", "$1"}).contains("names a group"));
        QVERIFY(cause({"(a+)+$", ""}).contains("limit"));
    }

    void theLanguageIsDetectedOrUnknown() {
        QCOMPARE(detectLanguage("Die Werkstatt öffnet um neun Uhr und verleiht Sägen für eine Woche."), "de");
        QCOMPARE(detectLanguage("The workshop opens at nine and lends its saws for a week."), "en");
        QCOMPARE(detectLanguage("12 34 x"), "und");
        QVERIFY(errorOf([] { checkCleaning({.language = "German!"}); }));
    }

    void aMissingWordListGetsAWarning() {
        const Cleaned cleaned = cleanDocument(read("ka-\nla"), {.language = "haw"});
        QCOMPARE(cleaned.document.warnings.size(), 1U);
        QVERIFY(q(cleaned.document.warnings[0]).contains("word list for Hawaiian"));
    }

    void theTokensThatRulesSaveAddUp() {
        Pipeline pipeline(Source{"case.txt", "The ﬁrst   gar-\nden  cafÃ©.", {}});
        const CleaningFigures figures = reportOn(pipeline, {}, "case").cleaning;
        QCOMPARE(figures.rules.at(Rule::Whitespace).edits, 2U);
        QCOMPARE(figures.rules.at(Rule::Controls).edits, 0U);
        std::ptrdiff_t saved = 0;
        for (const auto& [rule, ofRule] : figures.rules)
            saved += ofRule.tokensSaved;
        QVERIFY(saved > 0);
        QCOMPARE(figures.tokensBefore - figures.tokensAfter, static_cast<std::size_t>(saved));
        QCOMPARE(figures.tokensAfter, loadTokenizer("cl100k_base")->count("The first garden café."));
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "test.moc"
