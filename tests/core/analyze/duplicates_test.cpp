#include "core/analyze/fingerprint.h"
#include "core/base/wording.h"
#include "core/export/records.h"
#include "core/export/report/report.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"

#include <nlohmann/json.hpp>

#include <random>
#include <set>

using namespace chunkscope;
using test::q;

namespace {

using Words = std::vector<std::string>;

std::string randomWord(std::mt19937& random) {
    // No number is spelt with a q.
    std::string word = "q";
    for (auto number = random() % (random() % 2 == 0 ? 50 : 5000); number > 0; number /= 26)
        word += static_cast<char>('a' + number % 26);
    return word;
}

/// New texts, and copies of earlier ones with up to a fifth of their words changed.
std::vector<Words> plantedTexts(std::size_t count) {
    std::mt19937 random(11);
    std::vector<Words> texts;
    while (texts.size() < count) {
        const bool copies = !texts.empty() && random() % 3 > 0;
        Words words = copies ? texts[random() % texts.size()] : Words(20 + random() % 60);
        if (!copies)
            std::generate(words.begin(), words.end(), [&] { return randomWord(random); });
        for (auto changes = 1 + random() % (1 + random() % (words.size() / 5)); changes > 0; --changes)
            words[random() % words.size()] = randomWord(random);
        texts.push_back(words);
    }
    return texts;
}

/// The sorted numbers of a text's words and pairs of words. Nothing is hashed.
std::vector<std::size_t> shingles(const Words& words, std::map<std::string, std::size_t>& numbers) {
    std::set<std::size_t> all;
    for (std::size_t i = 0; i < words.size(); ++i)
        for (const std::string& shingle : {words[i], i > 0 ? words[i - 1] + ' ' + words[i] : words[i]})
            all.insert(numbers.try_emplace(shingle, numbers.size()).first->second);
    return {all.begin(), all.end()};
}

double jaccard(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
    std::vector<std::size_t> both;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return static_cast<double>(both.size()) / static_cast<double>(a.size() + b.size() - both.size());
}

std::string policy(const std::string& days, const std::string& who = "Members") {
    return who + " may borrow any hand tool from the front shelves for " + days +
           " days, provided that they bring it back clean, dry and sharp, tell the desk about every fault that they "
           "notice, and never lend it on to friends, neighbours or strangers who have not signed our agreement.";
}

} // namespace

class DuplicatesTest : public QObject {
    Q_OBJECT

private slots:
    void textsThatShareNoWordAreNeverTwins() {
        // So many words that hundreds of them share a 16-bit id.
        DuplicateFinder finder(0.85);
        for (int number = 0; number < 8000; ++number) {
            std::string word = "w";
            for (int rest = number; rest > 0; rest /= 26)
                word += static_cast<char>('a' + rest % 26);
            QVERIFY2(!finder.add(word), word.c_str());
        }
    }

    void findsWhatBruteForceFinds_data() {
        QTest::addColumn<double>("threshold");
        for (const double threshold : {0.6, 0.85, 0.93})
            QTest::addRow("%.2f", threshold) << threshold;
    }

    void findsWhatBruteForceFinds() {
        QFETCH(double, threshold);
        DuplicateFinder finder(threshold);
        std::map<std::string, std::size_t> numbers;
        std::map<std::size_t, std::vector<std::size_t>> kept;
        std::size_t wanted = 0;
        std::size_t found = 0;
        const std::vector<Words> texts = plantedTexts(400);
        for (std::size_t index = 0; index < texts.size(); ++index) {
            const std::vector<std::size_t> own = shingles(texts[index], numbers);
            const bool hasTwin =
                std::ranges::any_of(kept, [&](const auto& other) { return jaccard(own, other.second) >= threshold; });
            const auto twin = finder.add(joined(texts[index], " "));
            wanted += hasTwin ? 1 : 0;
            found += hasTwin && twin ? 1 : 0;
            if (!twin)
                kept[index] = own;
            else if (!twin->exact)
                // Words are told apart by 16 bits, so two in a pair of texts can be taken for one.
                QVERIFY(jaccard(own, kept.at(twin->index)) >= threshold - 0.02);
        }
        QVERIFY(wanted > 30);
        QVERIFY(found * 100 >= wanted * 99);
    }

    void exactTwinsIgnoreCaseAndOuterSpace() {
        DuplicateFinder finder(0.85);
        QVERIFY(!finder.add("Große Säge"));
        QVERIFY(finder.add(" GROSSE SÄGE\n")->exact);
        QVERIFY(!finder.add("Große  Säge")->exact);
    }

    void nearTwinsWhoseNumbersDifferAreNeverDropped() {
        const std::vector<Words> pairs{{"7", "14"},   {"seven", "ten"}, {"1.5", "15"}, {"5", "-5"},         {"5", "5%"},
                                       {"7", "some"}, {"٧", "٨"},       {"½", "¼"},    {"1 or 2", "2 or 1"}};
        for (const Words& pair : pairs) {
            DuplicateFinder finder(0.85);
            finder.add(policy(pair[0]));
            const auto twin = finder.add(policy(pair[1]));
            QVERIFY2(twin && !twin->droppedBy(Dedupe::Near), pair[1].c_str());
        }
    }

    void aFormFindsTheCopyWithItsOwnNumbers() {
        DuplicateFinder finder(0.85);
        for (int days = 0; days < 2000; ++days)
            finder.add(policy(std::to_string(days)));
        const auto twin = finder.add(policy("1234", "Guests"));
        QVERIFY(twin && twin->droppedBy(Dedupe::Near));
        QCOMPARE(twin->index, 1234U);
    }

    void dedupeKeepsTheFirstAndReportsTheRest() {
        const std::string text =
            joined({policy("7"), "Other.", policy("7"), policy("7", "Guests"), policy("14")}, "\n\n");
        Pipeline pipeline(Source{"policies.txt", text, {}});
        Recipe recipe = withSettings({}, {{"strategy", "sentence"}, {"unit", "sentences"}, {"size", "1"}});
        const auto exported = [&](Dedupe mode) {
            recipe.dedupe.mode = mode;
            std::string indexes;
            writeJsonLines(pipeline.run(recipe), {},
                           [&](std::string_view line) { indexes += nlohmann::json::parse(line)["index"].dump(); });
            return indexes;
        };
        QCOMPARE(exported(Dedupe::Off), "01234");
        QCOMPARE(exported(Dedupe::Exact), "0134");
        QCOMPARE(exported(Dedupe::Near), "014");

        const std::vector reports{reportOn(pipeline, recipe, "policies.txt")};
        const QString report = q(reportText(reports, recipe));
        for (const char* part : {"leaves out 2 chunks", "#2: Repeats #0. Exports leave it out.",
                                 "like #0: has “Guests” for “Members”. Exports leave it out.",
                                 "like #0: has “14” for “7”. Its numbers differ"})
            QVERIFY2(report.contains(part), part);
        const auto last = nlohmann::json::parse(reportJson(reports, recipe))["documents"][0]["duplicates"][2];
        QCOMPARE(last["chunk"].dump() + last["twin"].dump() + last["only_here"].dump(), R"(40["14"])");
    }
};

QTEST_GUILESS_MAIN(DuplicatesTest)
#include "test.moc"
