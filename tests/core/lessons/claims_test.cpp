// What the bundled lessons say in words, held against what their steps produce. Figures need no claim, since they are
// taken from the result. The window's tests check that each step shows this result.

#include "core/lessons/figures.h"
#include "core/lessons/lesson.h"
#include "core/models/models.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"
#include "tests/support/tiny_model.h"

using namespace chunkscope;
using test::q;

namespace {

/// A step, played.
class Shown {
public:
    explicit Shown(const LessonStep& played)
        : step(played), pipeline_(step.document.load({}), {std::make_shared<Models>()}),
          result(pipeline_.inspect(step.recipe)) {}

    /// After the user has changed a control, or has typed a query.
    Shown with(const Settings& settings) const {
        LessonStep changed = step;
        changed.recipe = withSettings(step.recipe, settings);
        return Shown(changed);
    }
    Shown asking(const std::string& query, const std::string& answer) const {
        LessonStep changed = step;
        changed.query = query;
        changed.show = answer;
        return Shown(changed);
    }

    QString figure(const std::string& name) const {
        FigureSource source{result, pipeline_, index(), step.show, step.questions, step.budget, step.query};
        return q(withFigures('{' + name + '}', &source).at(1).text);
    }
    double operator[](const std::string& name) const { return figure(name).remove(',').remove('%').toDouble(); }

    std::size_t index() const { return chunkOf(result, step.show); }
    QString text() const { return q(result.text()); }
    QString selected() const { return q(result.chunks()[index()].span.of(result.text())); }
    QString context() const { return q(result.set->contextOf(result.chunks()[index()])); }

    /// What each hit hands to the model.
    QStringList hits() const {
        QStringList texts;
        for (const Hit& hit : Scorer().search({{"", result}}, step.query, retrievalOf(step.recipe, *result.models, 0)))
            texts << q(Span{hit.returned.front().start, hit.returned.back().end}.of(result.text()));
        return texts;
    }

    /// The box of the first of these words on their page.
    WordBox boxOf(std::string_view words) const {
        const std::size_t at = result.extracted->text.find(words);
        return *std::ranges::find_if(result.extracted->boxes, [at](const WordBox& box) { return box.span.end > at; });
    }

    LessonStep step;

private:
    Pipeline pipeline_;

public:
    Result result;
};

using Claim = std::function<bool(const Shown&)>;
#define CLAIM(...) [](const Shown& s) { return __VA_ARGS__; }

bool hasAll(const QString& text, const QStringList& parts) {
    return std::ranges::all_of(parts, [&](const QString& part) { return text.contains(part); });
}

bool hasNone(const QString& text, const QStringList& parts) {
    return std::ranges::none_of(parts, [&](const QString& part) { return text.contains(part); });
}

const QStringList depositAnswer{"40 euros", "within two working days"};

/// By the steps' titles, in the order of the course.
const std::map<QString, Claim> claims{
    {"Prose", CLAIM(s["passage-tokens"] < 1.3 * s["passage-words"])},
    {"Rare words", CLAIM(s["passage-tokens"] > 2 * s["passage-by-words"])},
    {"Addresses", CLAIM(s["passage-words"] == 1 && s["passage-tokens"] > 15)},
    {"Mathematics", CLAIM(s["passage-tokens"] > 2 * s["passage-by-chars"])},
    {"Chinese", CLAIM(s["passage-words"] == 1 && s["passage-tokens"] > 2 * s["passage-by-chars"])},
    {"Another tokenizer", CLAIM(s.with({{"tokenizer", "o200k_base"}})["passage-tokens"] < s["passage-tokens"] / 2)},

    {"What is left", CLAIM(s["tokens"] < s["available"])},
    {"A small window", CLAIM(s["tokens"] > s["available"] && s.result.budget.topKTokens <= s["available"])},
    {"Size times k", CLAIM(s.result.budget.topKTokens > s["available"] &&
                           s.with({{"size", "96"}}).result.budget.topKTokens <= s["available"])},
    {"The other limit", CLAIM(s["truncated"] > 0 && s.with({{"size", "64"}})["truncated"] == 0)},

    {"A cut every few words", CLAIM(s["mid-sentence"] > s["chunks"] / 2)},
    {"Facts get cut", CLAIM(s["intact"] < 100)},
    {"What overlap saves", CLAIM(s["intact"] > s.with({{"overlap", "0"}})["intact"])},
    {"What it costs", CLAIM(s.with({{"overlap", "30"}})["overlap-tokens"] > 3 * s["overlap-tokens"])},
    {"Cutting in better places", CLAIM(s["intact"] > s.with({{"strategy", "window"}, {"overlap", "15"}})["intact"])},

    {"Paragraphs", CLAIM(s["ends-on-heading"] > 0)},
    {"Recursion", CLAIM(s["overlap-missing"] > 1)},
    {"Headings", CLAIM(s["ends-on-heading"] == 0)},
    {"Context", CLAIM(!s.selected().contains("Membership") && s.context().contains("Membership"))},

    {"A table in windows", CLAIM(s["table-cut"] > 0 && !(s.context() + s.selected()).contains("Per day"))},
    {"Whole where it fits", CLAIM(s["table-cut"] == 0 && hasAll(s.selected(), {"Per day", "Heavy"}))},
    {"The header goes along", CLAIM(s.selected().startsWith('|') && s.context().contains("Per day"))},
    {"Rows as sentences", CLAIM(s.text().contains("Class: Heavy"))},
    // In the lesson on tokens, and in that on tables and code.
    {"Code", CLAIM(s.step.view == "tokens"
                       ? s["passage-tokens"] > std::max(s["passage-by-words"], s["passage-by-chars"])
                       : s.selected().endsWith("--days 3") && !s.figure("section").contains("Reserve a router"))},

    {"Columns", CLAIM(s.boxOf("The workshop behind").top == s.boxOf("door, where").top &&
                      s.selected().contains("school next door, where the children build nesting"))},
    {"Running headers", CLAIM(s.text().contains("window.\n\nPage 1\n\nTool Library Workshop Guide, spring edition") &&
                              s["hits"] >= s["pages"] && s.with({{"clean", "standard"}})["hits"] == 0)},
    {"Repairing the text",
     CLAIM(hasNone(s.text(), {"spring edition", "Page 1"}) && s.text().contains("dust extractor") &&
           q(s.result.extracted->text).contains("extrac-\ntor"))},
    {"A scanned page", CLAIM(s["page"] == 4 && s.result.extracted->recognizedPages == std::vector<std::uint32_t>{3})},
    {"Without OCR", CLAIM(s["hits"] == 0 && s.with({{"ocr", "auto"}})["hits"] == 1 && s.text().contains("Leftover"))},

    {"Text as it arrives",
     CLAIM(hasAll(s.text(), {"<p>", "Ã©", "en-\r\ntrance", "\u200B"}) && s.asking("entrance", "")["hits"] == 0)},
    {"Repairs", CLAIM(hasAll(s.text(), {"entrance", "self-service"}))},
    {"Markup", CLAIM(hasAll(s.text(), {"[URL]", "< 20 kg and the slope > 10%"}) && !s.text().contains("<p>"))},
    {"Signal stays", CLAIM(s.text().contains("NOT free") && !s.text().contains('\n') && s["mid-sentence"] == 0)},
    {"Personal data", CLAIM(hasNone(s.text(), {"desk@", "555"}))},
    {"Why not lower case?", CLAIM(s.text() == q(s.result.extracted->text).trimmed().toLower() &&
                                  hasAll(q(s.result.extracted->text), {"US", "IT", "May", "Bill"}))},
    {"Why not remove stop words?",
     CLAIM(hasAll(s.text(), {"leave batteries shed", "Chainsaws lent"}) && !s.text().contains("not") &&
           hasAll(q(s.result.extracted->text), {"Do not leave batteries in the shed", "Chainsaws are not lent"}))},

    {"A chunk is a place", CLAIM(s.text().mid(static_cast<int>(s["char-start"])).startsWith(s.selected()))},
    {"Back through cleaning", CLAIM(s["source-start"] != s["char-start"])},
    {"Two hashes of the document", CLAIM(s.with({{"clean", "none"}}).figure("raw-sha256") == s.figure("raw-sha256") &&
                                         s.with({{"clean", "none"}}).figure("text-sha256") != s.figure("text-sha256"))},
    {"The id and the content",
     CLAIM(s.with({{"clean", "web,-urls"}}).figure("id") != s.figure("id") &&
           s.with({{"clean", "web,-urls"}}).figure("content-sha256") == s.figure("content-sha256"))},

    {"Text that repeats", CLAIM(s["duplicate"] > 1 && s["near-duplicate"] > 1)},
    {"Copies crowd out the answer", CLAIM(s.hits() == QStringList(3, s.hits()[0]) && s.figure("rank") == "none" &&
                                          s.selected().contains("waived") && s.with({{"top-k", "4"}})["rank"] == 4)},
    {"Dropping exact copies", CLAIM(s["dropped"] == s["duplicate"] && s["dropped"] == 2)},
    {"Nearly the same is not the same",
     CLAIM(s["dropped"] > s["duplicate"] && !s.result.isDropped(s.index()) &&
           s.result.inspection->twins[s.index()].value().numbersDiffer && s.text().contains("30 minutes"))},
    {"Metadata says where a chunk is from",
     CLAIM(!s.selected().contains("Harbour") && s.figure("section").contains("Harbour"))},
    {"Metadata in the text",
     CLAIM(s.context().contains("Harbour") && s["rank"] == 1 && s.with({{"context", "none"}})["rank"] != 1)},

    {"Searching by words", CLAIM(s["rank"] == 1)},
    {"Another form of the word", CLAIM(s["hits"] == 0 && s.selected().contains("renewed"))},
    {"Stemming", CLAIM(s["rank"] == 1 && s.selected().contains("renewed"))},
    {"Other words for the same thing", CLAIM(s["hits"] == 0 && hasAll(s.selected(), {"Children", "power tools"}))},
    {"Searching by meaning", CLAIM(s["rank"] == 1)},
    {"Where words win", CLAIM(s["hits"] == 1 && s["rank"] == 1)},
    {"Both together", CLAIM(s["rank"] == 1 && s.asking("114", "lend reserve R-114")["rank"] == 1)},

    {"Small chunks say too little",
     CLAIM(s.hits() == QStringList{"A deposit of 40 euros is held for any tool with a blade."} &&
           s.text().contains("blade. It comes back"))},
    {"Large chunks hold much else", CLAIM(hasAll(s.hits().at(0), depositAnswer) && s["hit-tokens"] > 200)},
    {"Search the child, return the parent",
     CLAIM(!hasAll(s.selected(), depositAnswer) && hasAll(s.hits().at(0), depositAnswer) && s["hit-tokens"] <= 80)},
    {"Parents spend the budget", CLAIM(s.result.budget.topKTokens > s["available"] &&
                                       s.with({{"top-k", "2"}}).result.budget.topKTokens <= s["available"])},
    {"Neighbours", CLAIM(hasAll(s.hits().at(0), depositAnswer))},

    {"Questions with evidence",
     CLAIM(s["passages"] == static_cast<double>(s.step.questions.size()) && s["recall"] < 100)},
    {"Larger is not free", CLAIM(s["recall"] > s.with({{"size", "16"}})["recall"] && s["precision"] < 10)},
    {"Better cuts", CLAIM(s["precision"] > s.with({{"strategy", "window"}})["precision"])},
    {"A fair comparison", CLAIM(s.step.budget > 0 && s["passages"] < 20)},

    {"What a chunk is", CLAIM(std::abs(s["words"] / s["tokens"] - 0.75) < 0.05)},
    {"Size and overlap", CLAIM(s["mid-sentence"] > 1 && s["overlap-tokens"] > 0)},
    {"Why a cut is where it is", CLAIM(s["mid-sentence"] == 0 && s["ends-on-heading"] == 0)},
    {"What a question finds", CLAIM(s["hits"] == s["top-k"] && s["rank"] == 1)},
    {"Cleaning comes first", CLAIM(hasAll(q(s.result.extracted->text), {"<p>", "Ã©", "en-\r\n"}) && s["edits"] > 0)},
    {"Your own document", CLAIM(s["chunks"] > 1)}};

} // namespace

Q_DECLARE_METATYPE(LessonStep)

class ClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { addPdfFormats(); }

    void everyStepSaysWhatIsTrue_data() {
        QTest::addColumn<LessonStep>("step");
        std::vector<std::string> names = bundledLessons();
        names.emplace_back(tourLesson);
        for (const std::string& name : names)
            for (const LessonStep& step : bundledLesson(name).steps)
                QTest::newRow((name + ": " + step.title).c_str()) << step;
    }

    void everyStepSaysWhatIsTrue() {
        QFETCH(LessonStep, step);
        QVERIFY2(claims.contains(q(step.title)), "Add what this step claims to the table above.");
        QVERIFY2(step.withoutModel || step.recipe.embedder.model.empty(), "It must make sense without its model.");
        if (step.withoutModel) {
            // Both such steps say that the search by words, which stands in, finds nothing.
            LessonStep without = step;
            without.recipe = step.withoutModel->recipe;
            QCOMPARE(Shown(without)["hits"], 0);
            REQUIRE_MODEL(step.recipe.embedder.model);
        }
        const Shown shown(step);
        QVERIFY(shown.text().contains(q(step.show)));
        QVERIFY(claims.at(q(step.title))(shown));
    }
};

QTEST_GUILESS_MAIN(ClaimsTest)
#include "test.moc"
