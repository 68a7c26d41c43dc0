#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/checks.h"
#include "tests/support/mock_endpoint.h"
#include "tests/support/places.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/driver.h"
#include "ui/session/endpoint.h"
#include "ui/widgets/text/text_view.h"

#include <QComboBox>
#include <QSlider>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

const std::string lendingRules =
    "Saws are lent for a week. Saws need a deposit.\n\nThe van leaves at noon. Zorblat drives the van.";

} // namespace

/// Choosing and downloading models, and parent chunks.
class ModelsTest : public QObject {
    Q_OBJECT

    Scratch folder_;
    /// Stands in for Hugging Face, and has no model.
    MockServer hub_{[](const auto&) { return MockServer::Reply{404, "{}"}; }};

private slots:
    void initTestCase() {
        qputenv("HF_HOME", (folder_.path() / "hub").c_str());
        qputenv("HF_ENDPOINT", hub_.url().c_str());
    }

    void choosingAModelIsAllItTakes() {
        const std::string model =
            writeTinyModel(folder_.path() / "tiny", {.words = lendingRules, .passagePrefix = "saws "});
        Driver user(sized(16));
        user.open(folder_.write("rules.txt", lendingRules));
        user.choose("embedding-model", "?folder");
        user.chooseFile(model);
        const Recipe& recipe = user.session.recipe();
        QVERIFY(recipe.embedder.model == model && recipe.embedder.inputLimit == 256);
        QVERIFY(recipe.retrieval.retriever == Retriever::Dense);
        QCOMPARE(user.find<QComboBox>("embedding-model").currentText(), "tiny");
        QVERIFY2(user.label("To the document").toDouble() > 0, qPrintable(user.label("similarity-note")));

        user.choose("strategy", "topic");
        QVERIFY(!user.session.failure());
        QVERIFY(*user.session.result().shifts != *Pipeline(user.session.source()).run(recipe).shifts);

        user.choose("embedding-model", "");
        QVERIFY(recipe.embedder == EmbedderOptions() && recipe.retrieval.retriever == Retriever::Lexical);
        QCOMPARE(user.label("To the document"), "");
    }

    void aNameModelMasksWhatTheRulesMiss() {
        const std::string model = writeTinyModel(
            folder_.path() / "names", {.task = TinyModel::Task::Names, .words = lendingRules, .names = {"Zorblat"}});
        Driver user;
        user.open(folder_.write("rules.txt", lendingRules));
        user.click("rule-pii");
        QVERIFY(q(user.session.result().text()).contains("Zorblat"));
        user.choose("name-model", "?folder");
        user.chooseFile(model);
        QVERIFY(!q(user.session.result().text()).contains("Zorblat"));
    }

    void nothingIsDownloadedBeforeTheUserHasSeenTheSize() {
        Driver user;
        user.open(folder_.write("rules.txt", lendingRules));
        user.choose("embedding-model", "e5-small-v2");
        QVERIFY2(user.window.noticeText().contains("134 MB"), qPrintable(user.window.noticeText()));
        user.click("Close");
        QCOMPARE(user.session.recipe(), Recipe());

        saveRecipe(withSettings({}, {{"embedding-model", "e5-small-v2"}, {"reranker", "ms-marco-MiniLM-L6-v2"}}),
                   folder_.path() / "recipe.json");
        user.trigger("Load Recipe");
        user.chooseFile(folder_.path() / "recipe.json");
        QVERIFY2(user.window.noticeText().contains("226 MB"), qPrintable(user.window.noticeText()));
        QVERIFY(hub_.requests().empty());

        user.click("Download");
        QVERIFY(!hub_.requests().empty());
        QVERIFY(user.window.noticeText().contains("e5-small-v2"));
    }

    void consentCoversTheOpenProjectOnly() {
        folder_.write("docs/a.txt", lendingRules);
        folder_.write("docs/b.txt", "Drills are lent for a day.");
        const MockServer server(answerAsModel);
        Driver user;
        user.open(folder_.path() / "docs");
        user.choose("embedding-model", "?endpoint");
        user.enter("notice-input", q(server.url()));
        QVERIFY(server.requests().empty());
        user.click("Send");
        QVERIFY(user.session.recipe().retrieval.retriever == Retriever::Dense);
        user.open(folder_.path() / "docs/b.txt");
        QCOMPARE(user.find<QComboBox>("embedding-model").currentData(), "?endpoint");
        user.open(folder_.write("rules.txt", lendingRules));
        QVERIFY(!user.session.endpoint().embedder());
    }

    void parentsFollowBothSliders() {
        Driver user(sized(48));
        user.openSample();
        const QRect margin(user.text().textColumn().left() - 10, 0, 2, 400);
        const QImage bare = user.text().grab(margin).toImage();
        auto& parents = user.find<QSlider>("parent-size-slider");
        user.drag(parents, 0.5);
        user.release(parents);
        const std::size_t count = user.session.result().set->parents.size();
        QVERIFY(count > 0 && count < user.session.result().chunks().size());
        QCOMPARE(user.label("Parents"), QString::number(count));
        QVERIFY(user.text().grab(margin).toImage() != bare);
        QVERIFY(user.find<QWidget>("budget-bar").toolTip().contains("5 parents"));

        user.enter("size", "400");
        QCOMPARE(user.session.recipe().chunk.parentSize, 800U);
        user.drag(parents, 0);
        user.release(parents);
        QVERIFY(user.session.result().set->parents.empty());
    }
};

QTEST_MAIN(ModelsTest)
#include "test.moc"
