#include "core/corpus/project/project.h"
#include "core/platform/files.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/runs.h"
#include "tests/support/shelves.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

using Json = nlohmann::json;

struct Ran {
    int status;
    std::string out;
    QString errors;
};

Ran cli(const std::vector<std::string>& arguments, const QByteArray& input = {}) {
    const Finished finished = runCli(q(arguments), input);
    return {finished.status, finished.out.toStdString(), finished.err};
}

} // namespace

class TuningCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandsScoreAndTuneAFolder() {
        const Scratch folder;
        folder.write("docs/shelves.md", shelves(30));
        folder.write("docs/more/drills.md", "Drills hum.");
        const std::string docs = folder.path() / "docs";
        const std::string file = docs + "/questions.jsonl";
        const std::string recipe = folder.path() / "best.json";
        std::vector<Question> questions = shelfQuestions(30);
        questions.push_back({"Where?", {"Not anywhere."}});
        saveQuestions(questions, file);

        const Ran tuned =
            cli({"tune", docs, "--questions", file, "--budget", "30", "--sizes", "12,40", "-o", recipe, "--json"});
        QCOMPARE(tuned.status, 0);
        QVERIFY2(tuned.errors.contains("Line 31") && tuned.errors.contains("Not anywhere."), qPrintable(tuned.errors));
        QVERIFY(Json::parse(tuned.out)["recommended"]["recall"] == 1.0);
        const Json scored =
            Json::parse(cli({"eval", docs, "--questions", file, "--budget", "30", "--recipe", recipe, "--json"}).out);
        QVERIFY(scored["recall"] == Json::parse(tuned.out)["recommended"]["recall"]);
        QVERIFY(scored["not_found"] == 1);
        QVERIFY(q(cli({"eval", docs, "--questions", file, "--budget", "30", "--against", recipe}).out)
                    .contains(QRegularExpression("A is ahead.*\\nB loses")));
        QVERIFY(q(cli({"eval", docs, "--query", "drills"}).out).startsWith("1. more/drills.md #0"));
        QVERIFY(q(cli({"tune", docs + "/shelves.md"}).out).contains("rule of thumb"));
        QCOMPARE(cli({"eval", docs, "--questions", file, "--budget", "30", "--top-k", "2"}).status, 2);
        QCOMPARE(cli({"eval", docs + "/more/drills.md", "--questions", file}).status, 1);
    }

    void aProjectBringsItsRecipeAndQuestionsAndIsNoDocument() {
        const Scratch folder;
        folder.write("kb/shelves.md", shelves(30));
        Project project = projectOf(folder.path() / "kb", {.chunk = {.size = 40}});
        project.questions = shelfQuestions(30);
        const std::string file = folder.path() / "kb/kb.chunkscope";
        const std::string questions = folder.path() / "q.jsonl";
        saveProject(project, file);
        saveQuestions(project.questions, questions);
        const Ran ofFolder =
            cli({"eval", folder.path() / "kb", "--questions", questions, "--size", "40", "--budget", "30"});
        QVERIFY2(ofFolder.errors.contains("kb.chunkscope (a project)"), qPrintable(ofFolder.errors));
        QVERIFY(q(ofFolder.out).contains("in 1 document"));
        QCOMPARE(cli({"eval", file, "--budget", "30"}).out, ofFolder.out);
        QVERIFY(Json::parse(cli({"tune", file, "--sizes", "12", "--json"}).out)["current"]["size"] == 40);
    }

    void aDenseScoreIsTheEndpointsOrAnError() {
        const Scratch folder;
        const std::string text = folder.write("a.md", shelves(5));
        const std::string file = folder.write("q.jsonl", R"({"question": "s3 holds saws", "evidence": ["Shelf s3"]})");
        const auto eval = [&](std::vector<std::string> more) {
            more.insert(more.begin(), {"eval", text, "--questions", file, "--size", "32", "--top-k", "1", "--cache",
                                       "off", "--json"});
            return cli(more);
        };
        const MockServer good(answerAsModel);
        saveRecipe({.retrieval = {Retriever::Dense, good.url(), "m"}}, folder.path() / "r.json");
        const Ran unasked = eval({"--recipe", folder.path() / "r.json"});
        QVERIFY(unasked.status == 2 && unasked.out.empty() && unasked.errors.contains("--endpoint") &&
                good.requests().empty());
        for (const char* retriever : {"dense", "hybrid"}) {
            const Json scored = Json::parse(eval({"--retriever", retriever, "--endpoint", good.url(),
                                                  "--endpoint-model", "m", "--query-prefix", "query: "})
                                                .out);
            QVERIFY(scored["retriever"] == retriever);
            QVERIFY(scored["recall"] == 1.0);
        }
        QVERIFY(q(embeddedTexts(good)).contains("query: s3 holds saws"));
        const MockServer wrong([](const auto&) { return MockServer::Reply{200, "<html>"}; });
        const Ran failed = eval({"--retriever", "dense", "--endpoint", wrong.url(), "--endpoint-model", "m"});
        QVERIFY(failed.status == 1 && failed.out.empty());
    }

    void bareQuestionsBecomeAReportThatRepeats() {
        const Scratch folder;
        folder.write("docs/<b>.md", shelves(40));
        const std::string docs = folder.path() / "docs";
        const std::string file = docs + "/q.jsonl";
        const std::string page = docs + "/report.html";
        QCOMPARE(
            cli({"questions", docs, "--from", "-", "-o", file}, "What opens s3?\n<script>s9</script>\nzebra\n").status,
            0);
        std::vector<Question> questions = loadQuestions(file);
        QVERIFY(questions.size() == 3 && q(questions[0].evidence.at(0)).contains("k3") &&
                questions[2].evidence.empty());
        questions.push_back({"<script>s9</script>", {"Its key is k30."}});
        saveQuestions(questions, file);

        const std::vector<std::string> tune{"tune", docs,       "--size", "30",      "--questions",
                                            file,   "--budget", "20",     "--sizes", "12,40"};
        std::vector<std::string> withReport = tune;
        withReport.insert(withReport.end(), {"--report", page});
        const Ran tuned = cli(withReport);
        QVERIFY2(q(tuned.out).contains("2 of the 3 questions have model-labelled evidence"),
                 qPrintable(q(tuned.out) + tuned.errors));
        const QString html = q(readFile(page));
        for (const char* part : {"<svg", "Imported from a list: 2", "&lt;script>s9", "&lt;b>.md", "model-labelled",
                                 "--size 30", "--budget 20 --sizes 12,40"})
            QVERIFY2(html.contains(part), part);
        QVERIFY(!html.contains("<script") && !html.contains("<b>") && !html.contains("http:") && !html.contains("{{"));
        QCOMPARE(cli(tune).out, tuned.out);
    }

    void draftingNeedsAnEndpointAndKeepsWhatItHadWhenThatFails() {
        const Scratch folder;
        const std::string text = folder.write("a.md", shelves(40));
        QCOMPARE(cli({"questions", text, "--draft", "2"}).status, 2);
        QCOMPARE(cli({"questions", text}).status, 2);
        const MockServer server([answered = false](const auto&) mutable {
            return std::exchange(answered, true)
                       ? MockServer::Reply{404}
                       : chatReply(R"({"question": "How often are saws serviced?", "quote": "oiled every week"})");
        });
        const Ran ran =
            cli({"questions", text, "--draft", "2", "--chat-endpoint", server.url("/v1"), "--chat-model", "m"});
        QCOMPARE(ran.status, 1);
        const Question drafted = parseQuestions(ran.out).at(0);
        QVERIFY(drafted.origin == Origin::Drafted && !drafted.confirmed);
        QCOMPARE(q(drafted.evidence), QStringList{"They are oiled every week by the desk."});
    }
};

QTEST_GUILESS_MAIN(TuningCommandsTest)
#include "test.moc"
