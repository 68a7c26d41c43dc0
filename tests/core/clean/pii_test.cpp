#include "core/export/records.h"
#include "core/export/report/report.h"
#include "core/models/name_finder.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"

#include <random>

using namespace chunkscope;
using test::errorOf;
using test::q;

namespace {

Recipe masking(Settings settings = {}) {
    settings.emplace_back("clean", "standard,pii");
    return withSettings({}, settings);
}

QString masked(const std::string& text, const Settings& settings = {}) {
    return q(Pipeline(Source{"case.md", text, {}}).clean(masking(settings)).text());
}

/// Stands in for a model: finds the words on its list, each with a set confidence.
struct ListedNames : NameFinder {
    std::map<std::string, float> confidences;
    mutable int searches = 0;

    std::vector<FoundName> find(std::string_view text, const Work&) const override {
        ++searches;
        std::vector<FoundName> names;
        for (const auto& [name, confidence] : confidences)
            if (const std::size_t at = text.find(name); at != std::string_view::npos)
                names.push_back({{at, at + name.size()}, confidence});
        std::sort(names.begin(), names.end(), [](const auto& a, const auto& b) { return a.span < b.span; });
        return names;
    }
    std::string identity() const override { return "listed"; }
};

std::string randomDigits(std::mt19937& random, std::size_t count) {
    std::string digits(1, static_cast<char>('1' + random() % 9));
    while (digits.size() < count)
        digits += static_cast<char>('0' + random() % 10);
    return digits;
}

} // namespace

class PiiTest : public QObject {
    Q_OBJECT

private slots:
    void examples_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* text, const char* expected = nullptr) {
            QTest::newRow(name) << text << (expected != nullptr ? expected : text);
        };
        row("email", "Write to ann.obi+tools@mail.example.org.", "Write to [EMAIL].");
        row("card", "Paid with 4111 1111 1111 1111 today", "Paid with [CARD] today");
        row("card that fails Luhn", "Order 4111 1111 1111 1112 today");
        row("IBAN", "Pay DE89 3704 0044 0532 0130 00 now", "Pay [IBAN] now");
        row("IBAN that fails mod 97", "Pay DE88370400440532013000 now");
        row("IP", "From 192.0.2.146 and 2001:db8::8a2e:370:7334.", "From [IP] and [IP].");
        row("versions", "See section 4.1.2.3 of version 10.12.14.100");
        row("SSN", "Filed under 219-09-9999.", "Filed under [SSN].");
        row("valid phone", "It is (415) 555-2671 or +44 20 7946 0958.", "It is [PHONE] or [PHONE].");
        row("announced phone", "Fax: 01 23 45 67 89", "Fax: [PHONE]");
        row("other figures", "On 2026-01-17 we sold 1 200 000 of part 0123456789 in 1999-2004.");
        row("paper", "Question answering. ArXiv, abs/2007.01282.");
        row("number found once", "Call 555 0188 234. Again: 555-0188-234", "Call [PHONE]. Again: [PHONE]");
        row("name found once", "Dr. Ngozi Okonjo came. We thank OKONJO for Ngozi's saw.",
            "Dr. [PERSON] came. We thank [PERSON] for [PERSON]'s saw.");
        row("mailbox", "From: Ngozi Stone <n.s@mail.org>, Help Desk <help@mail.org>",
            "From: [PERSON] <[EMAIL]>, Help Desk <[EMAIL]>");
        row("name that is a word", "Mr Brown has a brown saw.", "Mr [PERSON] has a brown saw.");
        row("not people", "The Tool Library in New York opens on Monday, says Acme Inc.");
        row("code", "```\nhost = \"192.0.2.146\"\n```", "```\nhost = \"[IP]\"\n```");
        row("columns", "| Surname | Phone |\n|---|---|\n| Stone | 555 0101 |",
            "| Surname | Phone |\n|---|---|\n| [PERSON] | [PHONE] |");
        row("common names", "John Smith left. Grace Period ends.", "[PERSON] left. Grace Period ends.");
        row("common names in cells",
            "| Full name | Patient | Name |\n|---|---|---|\n| Hunter Green | BAKER, ROSE | Blue Widget |\n| Ann Lee | "
            "unknown | Saw |",
            "| Full name | Patient | Name |\n|---|---|---|\n| [PERSON] | [PERSON], [PERSON] | Blue Widget |\n| "
            "[PERSON] | unknown | Saw |");
        row("not names under a header for people",
            "| Student | Patient ID |\n|---|---|\n| Yes | Stone |\n| Part-time | P7 |");
        row("second header row",
            "| Staff | | Ids |\n|---|---|---|\n| Employee | Phone | SSN |\n| Hunter Green | 5550134 | 536221235 |",
            "| Staff | | Ids |\n|---|---|---|\n| Employee | Phone | SSN |\n| [PERSON] | [PHONE] | [SSN] |");
        row("labels on the left",
            "| Full name | Hunter Green |\n|---|---|\n| City | Springs |\n| Floor | 4 |\n| Surname | Stone |",
            "| Full name | [PERSON] |\n|---|---|\n| City | Springs |\n| Floor | 4 |\n| Surname | [PERSON] |");
        row("JSON",
            R"({"patient": {"name": "Hunter Green", "homePhone": "5550134", "bed": 5550135}, "authors": ["Rose Hill"], "name": "Saw"})",
            R"({"patient": {"name": "[PERSON]", "homePhone": "[PHONE]", "bed": 5550135}, "authors": ["[PERSON]"], "name": "Saw"})");
        row("escapes", R"({"note": "Thanks,\nJos\u00e9 Miller\n4111111111111111"})",
            R"({"note": "Thanks,\n[PERSON]\n[CARD]"})");
        row("end of a longer number", "Parcel 9001 5018 0000 0009 or 7301 4111 1111 1111 1111 left");
        row("start of a longer number",
            "Parcel 4111 1111 1111 1111 7301, 4111-1111-1111-1111-73 or 4111111111111111.25");
        row("cards beside other numbers", "On 05/01/2026 4111 1111 1111 1111 5500 0000 0000 0004 123",
            "On 05/01/2026 [CARD] [CARD] 123");
        row("not addresses", "From 192.0.2.256, 192.0.02.14, 2001:db8::1::2 or 12:34:56:78");
        row("full width",
            "宛先ａｎｎ＠ｍａｉｌ．ｏｒｇ、電話０３ー１２３４ー５６７８、４１１１　１１１１　１１１１　１１１１。価格１"
            "２３円",
            "宛先[EMAIL]、電話[PHONE]、[CARD]。価格１２３円");
        row("Arabic digits", "+٤٤ ٢٠ ٧٩٤٦ ٠٩٥٨", "[PHONE]");
        row("after other rules", "Write to ann\u200b@mail.org", "Write to [EMAIL]");
    }

    void examples() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QCOMPARE(masked(text.toStdString()), expected);
    }

    void columnsOfNumbersAreJudgedAsAWhole() {
        for (const std::string separator : {" | ", "\t", ","}) {
            std::mt19937 random(3);
            std::string text = separator == " | " ? "a | b | c | d | e\n---|---|---|---|---\n" : "";
            for (int row = 0; row < 300; ++row) {
                for (const std::string& cell :
                     {randomDigits(random, 10), randomDigits(random, 16), randomDigits(random, 8) + ".25"})
                    text += cell + separator;
                text +=
                    "4155552" + std::to_string(100 + row) + separator + (row == 7 ? "4111111111111111" : "12") + "\n";
            }
            const QString result = masked(text);
            QCOMPARE(result.count("[CARD]"), 1);
            QCOMPARE(result.count("[PHONE]"), 300);
        }
        QString form = "| Field | Value |\n|---|---|\n";
        for (int row = 100; row < 130; ++row)
            form += QString("| %1 | 5550%2 |\n").arg(row % 3 == 0 ? "Phone number" : "Order").arg(row);
        QCOMPARE(masked(form.toStdString()).count("[PHONE]"), 10);
        QString list;
        for (int row = 100; row < 120; ++row)
            list += QString("415 555 2%1\n").arg(row);
        QCOMPARE(masked(list.toStdString()).count("[PHONE]"), 20);
    }

    void aModelAddsNamesAndOverrulesGuesses() {
        const auto model = std::make_shared<ListedNames>();
        model->confidences = {{"Oyelaran", 0.95F}, {"Ada Obi", 0.2F}, {"Table", 0.95F}, {"Tamsin", 0.95F}};
        const Document document{
            .text = "Oyelaran met Ada Obi and Mr Stone by Table 2 of Zorbex Quillo. Then Oyelaran left.",
            .title = "On Oyelaran",
            .warnings = {"Oyelaran.tex is not read."}};
        const Cleaned cleaned = cleanDocument(document, masking().clean, {}, {}, model);
        QCOMPARE(q(cleaned.document.text),
                 "[PERSON] met [PERSON] and Mr [PERSON] by Table 2 of Zorbex Quillo. Then [PERSON] left.");
        QCOMPARE(q(cleaned.document.title + cleaned.document.warnings.at(0)), "On [PERSON][PERSON].tex is not read.");
        QCOMPARE(q(maskText("Is Tamsin with Obi?", masking().clean, cleaned)), "Is [PERSON] with [PERSON]?");

        const int searches = model->searches;
        QCOMPARE(cleanDocument(document, masking().clean, {}, {}, cleaned.found.nameFinder).document.text,
                 cleaned.document.text);
        QCOMPARE(model->searches, searches);
    }

    void kindsAndRegionCanBeChosen() {
        QCOMPARE(masked("Mr Obi: a@mail.org", {{"pii-kinds", "email"}}), "Mr Obi: [EMAIL]");
        QCOMPARE(masked("It is 020 7946 0958."), "It is 020 7946 0958.");
        QCOMPARE(masked("It is 020 7946 0958.", {{"pii-region", "gb"}}), "It is [PHONE].");
        QVERIFY(errorOf([] { masked("x", {{"pii-kinds", "shoe"}}); }));
        QVERIFY(errorOf([] { masked("x", {{"pii-region", "XY"}}); }));
    }

    void theUsersListsDecide() {
        QCOMPARE(masked("Dr. Alan Turing saw river stone and 王伟.",
                        {{"mask-names", R"(["River Stone", "王伟"])"}, {"keep-names", R"(["Alan Turing"])"}}),
                 "Dr. Alan Turing saw [PERSON] and [PERSON].");
    }

    void maskedValuesAreInNoOutput() {
        std::string text =
            "# Loans of Dr. Okonjo\n\n## Account okonjo@mail.org\n\n| Tool | Lent to Zzyzx |\n|---|---|\n";
        for (int row = 0; row < 30; ++row)
            text += "| saw " + std::to_string(row) + " | call 415-555-2671 |\n";
        const Recipe recipe = masking({{"size", "60"}, {"mask-names", R"(["Zzyzx"])"}});
        Pipeline pipeline(Source{"loans.md", text, {}});
        const Result result = pipeline.run(recipe);
        QVERIFY(result.chunks().size() > 3);

        const std::vector reports{reportOn(pipeline, recipe, "loans.md")};
        std::string all = reportText(reports, recipe) + reportJson(reports, recipe);
        writeJsonLines(result, {}, [&](std::string_view line) { all += line; });
        all += maskText("Is Okonjo at 4155552671?", recipe.clean, *result.cleaned);
        for (const char* value : {"okonjo", "zzyzx", "mail.org", "555-2671", "5552671"})
            QVERIFY2(!q(all).contains(value, Qt::CaseInsensitive), value);
        QVERIFY(q(all).contains("Loans of Dr. [PERSON] > Account [EMAIL]"));
        QCOMPARE(reports[0].masked, (std::map<std::string, std::size_t>{{"email", 1}, {"person", 2}, {"phone", 30}}));
    }

    void aNameInTheTitleIsMaskedInTheText() {
        const Cleaned cleaned = cleanDocument({.text = "Ask for Stone.", .title = "Mrs Stone"}, masking().clean);
        QCOMPARE(cleaned.document.title + " / " + cleaned.document.text, "Mrs [PERSON] / Ask for [PERSON].");
    }

    void warningsAreMasked() {
        const Document document{.text = "Dr. Okonjo came.", .warnings = {"The file cv-okonjo.tex is not read."}};
        QCOMPARE(cleanDocument(document, masking().clean).document.warnings.at(0),
                 "The file [PERSON].tex is not read.");
    }

    void aFileNameThatGivesAwayAMaskedValueGetsAWarning() {
        const auto warnings = [](const std::string& name) {
            return q(Pipeline(Source{name, "Dr. Okonjo came.", {}}).clean(masking()).document().warnings).join('\n');
        };
        QVERIFY(warnings("cv_okonjo.txt").contains("file's name"));
        QCOMPARE(warnings("cv.txt"), "");
    }
};

QTEST_GUILESS_MAIN(PiiTest)
#include "test.moc"
