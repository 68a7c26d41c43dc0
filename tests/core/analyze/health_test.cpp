#include "core/analyze/health/near_copies.h"
#include "core/export/report/report.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"

#include <random>

using namespace chunkscope;
using test::q;

namespace {

/// Sentences of ordinary words, in an order that the seed decides.
std::string prose(unsigned seed, int sentences) {
    constexpr std::array words{"members",   "borrow", "tools",  "from",   "the",   "desk",   "and",
                               "return",    "them",   "within", "three",  "days",  "unless", "a",
                               "volunteer", "agrees", "to",     "longer", "loans", "today"};
    std::mt19937 random(seed);
    std::string text;
    for (int word = 0; word < 10 * sentences; ++word)
        text += std::string(word % 10 == 0 ? "Then " : "") + words.at(random() % words.size()) +
                (word % 10 == 9 ? ". " : " ");
    return text;
}

/// The inspected result of a document as a reader gave it.
Result inspectedAs(const Document& document, const Settings& settings = {}) {
    return Pipeline(Source{"scan.pdf", ""}, {.read = [&](const auto&...) { return document; }})
        .inspect(withSettings({}, settings));
}

Document pagesOf(const std::vector<std::string>& pages) {
    Document document{.format = "pdf"};
    for (const std::string& page : pages) {
        document.pageStarts.push_back(document.text.size());
        document.text += page + "\n\n";
    }
    return document;
}

QStringList namesOf(const Result& result) {
    QStringList names;
    for (const Problem& problem : result.inspection->problems)
        names << q(nameOf(problem.kind));
    return names;
}

} // namespace

class HealthTest : public QObject {
    Q_OBJECT

private slots:
    void aSoundDocumentHasNoProblem() {
        QCOMPARE(namesOf(inspectedAs(pagesOf({prose(1, 9), prose(2, 9)}))), QStringList());
    }

    void garbledPagesAreNamedWithARemedy() {
        std::string runTogether = prose(3, 9);
        std::erase(runTogether, ' ');
        const Result result =
            inspectedAs(pagesOf({prose(1, 9), runTogether, runTogether, prose(2, 9)}), {{"size", "100"}});
        QCOMPARE(namesOf(result), QStringList("garbled"));
        const Problem& problem = result.inspection->problems[0];
        QCOMPARE(q(problem.affects), "2 of 4 pages");
        QVERIFY(q(problem.detail).contains("pages 2 to 3"));
        QVERIFY(problem.remedy == Settings({{"ocr", "always"}}));
        QVERIFY(!problem.places.empty() && pageAt(*result.extracted, problem.places[0].start) == 2);
        QVERIFY(result.analysis->statistics.count(Finding::Garbled) > 0);
        QVERIFY(!result.analysis->chunks[0].findings.has(Finding::Garbled));
    }

    void problemsAreRankedByTheTextThatASearchLoses() {
        Document document = pagesOf(
            {"",
             "Die Mitglieder dürfen jederzeit drei Werkzeuge ausleihen und müssen sie nach zehn Tagen zurückbringen."});
        document.unreadPictures = {{0}};
        document.recognizedPages = {1};
        const Result result = inspectedAs(document);
        QCOMPARE(namesOf(result), QStringList({"unread-pictures", "ocr-language"}));
        QCOMPARE(result.inspection->problems[0].lost, 0.5);
        QVERIFY(result.inspection->problems[1].remedy == Settings({{"ocr-language", "deu"}}));
        QCOMPARE(namesOf(inspectedAs(document, {{"ocr-language", "eng+deu"}})), QStringList("unread-pictures"));
    }

    void textThatCleaningMostlyRemovedCanBeKept() {
        Document document{.text = prose(1, 9) + "\n\nThe end.", .format = "html"};
        document.blocks = {{{0, document.text.find('\n') - 1}, BlockKind::Furniture}};
        const Result result = inspectedAs(document);
        QCOMPARE(namesOf(result), QStringList("mostly-removed"));
        QCOMPARE(namesOf(inspectedAs(document, result.inspection->problems[0].remedy)), QStringList());
    }

    void oneHeadingOverManyPagesIsAProblem() {
        Document document = pagesOf({"# A. Author", prose(1, 200), prose(2, 200)});
        document.blocks = {{{0, 11}, BlockKind::Heading, 1}};
        QCOMPARE(namesOf(inspectedAs(document)), QStringList("one-heading"));
        QCOMPARE(namesOf(inspectedAs(document, {{"context", "none"}})), QStringList());
    }

    void aNearCopyNamesTheEarlierDocument() {
        NearCopyFinder finder;
        for (unsigned seed = 0; seed < 50; ++seed)
            QVERIFY(!finder.add(std::to_string(seed) + ".md", sketchOf(prose(seed, 60))));
        QCOMPARE(q(finder.add("copy.md", sketchOf("Revised in May. " + prose(7, 58))).value().summary),
                 "Nearly the same as 7.md");
        QVERIFY(!finder.add("half.md", sketchOf(prose(7, 30) + prose(99, 30))));
    }

    void aReportListsTheWorstDocumentsFirst() {
        std::string broken = prose(3, 30);
        std::erase(broken, ' ');
        std::vector<DocumentReport> reports;
        for (const auto& [name, text] : {std::pair("a.md", prose(1, 30)), {"b.md", prose(1, 30)}, {"c.md", broken}}) {
            Pipeline pipeline(Source{name, text});
            reports.push_back(reportOn(pipeline, {}, name));
        }
        addNearCopies(reports);
        const QString text = q(reportText(reports, {}));
        QVERIFY2(text.contains("2 of 3 documents need a look\n  c.md: The text is garbled (100% of the text)\n  b.md: "
                               "Nearly the same as a.md"),
                 qPrintable(text));
        QVERIFY(q(reportJson(reports, {})).contains(R"("name": "near-copy")"));
    }
};

QTEST_APPLESS_MAIN(HealthTest)
#include "test.moc"
