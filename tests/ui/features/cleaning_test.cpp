#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>
#include <QUndoStack>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

void show(Driver& driver, const std::string& text, const QString& view) {
    driver.session.open({.source = std::make_shared<Source>(Source{"case.txt", text, {}})});
    driver.settle();
    driver.showView(view);
    driver.settle();
}

QRectF boxOf(const TextView& view, std::string_view words, std::size_t from = 0) {
    const std::size_t start = view.text().find(words, from);
    return view.boxes({start, start + words.size()}).at(0);
}

QString fromTop(const TextView& view) {
    return q(view.text().substr(view.topOffset(), 10));
}

} // namespace

class CleaningTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachEditWithItsReason() {
        Driver driver;
        show(driver, "The ﬁrst saw, in the cafÃ© and ano\u200bther ﬂat.", "cleaning");
        TextView& view = *driver.textView("cleaning");
        QCOMPARE(q(view.text()), q("The ﬁrst→first saw, in the cafÃ©→café and ano\u200bther ﬂat→flat."));
        QCOMPARE(view.hoverText(boxOf(view, "Ã©").center()),
                 q("Broken encoding: Text that was read in the wrong encoding\n“cafÃ©” became “café”"));
        QVERIFY(view.hoverText(view.caretBox(view.text().find("\u200b"))->center()).endsWith("Removed “‹U+200B›”"));
        QCOMPARE(view.hoverText(boxOf(view, "saw").center()), "");

        const auto ruleAfter = [&](const char* button) {
            driver.click(button);
            return driver.label("edit-status").section(':', 0, 0);
        };
        QCOMPARE(ruleAfter("next-edit"), "Ligatures");
        QCOMPARE(ruleAfter("next-edit"), "Broken encoding");
        QCOMPARE(ruleAfter("next-edit"), "Invisible characters");
        QCOMPARE(ruleAfter("previous-edit"), "Broken encoding");
        driver.choose("edits-of", "ligatures");
        QCOMPARE(ruleAfter("next-edit"), "Ligatures");
        QCOMPARE(view.caret(), view.text().find("ﬂ"));
        QCOMPARE(ruleAfter("next-edit"), "Ligatures");
        QCOMPARE(view.caret(), view.text().find("ﬁ"));

        const auto figures = driver.session.pipeline().cleaningFigures(driver.session.recipe());
        QCOMPARE(driver.label("figures-ligatures"),
                 QString("2 edits, %1 tokens saved").arg(figures->rules.at(Rule::Ligatures).tokensSaved));
    }

    void tickingARuleAndChangingViewsKeepThePlace() {
        std::string text;
        for (int shelf = 0; shelf < 400; ++shelf)
            text += "Shelf " + std::to_string(shelf) + " is   at https://tools.example.org/shelves and is ﬁne.\n\n";
        Driver driver;
        show(driver, text, "cleaning");
        TextView& view = *driver.textView("cleaning");
        view.scrollTo(view.text().find("Shelf 200 "));
        driver.click("rule-urls");
        QVERIFY(q(view.text()).contains("shelves→[URL]"));
        QCOMPARE(fromTop(view), "Shelf 200 ");
        driver.showView("chunks");
        QCOMPARE(fromTop(driver.text()), "Shelf 200 ");
        QVERIFY(driver.text()
                    .hoverText(boxOf(driver.text(), "[URL]", driver.text().topOffset()).center())
                    .contains("A web address"));

        driver.text().scrollTo(driver.text().text().find("Shelf 100 "));
        driver.click("rule-ligatures");
        driver.trigger("Next Cleaning Edit");
        QCOMPARE(driver.currentView(), "cleaning");
        QCOMPARE(fromTop(view), "Shelf 100 ");
        QVERIFY(driver.label("edit-status").startsWith("White space"));
    }

    void sideBySideKeepsEqualLinesLevel() {
        // The left side has blank lines to spare, and the right side's lines grow or shrink by their replacements.
        std::string text;
        for (int shelf = 0; shelf < 20'000; ++shelf)
            text += "Shelf " + std::to_string(shelf) + " is ﬁne" + std::string(shelf % 7 * 30, ' ') +
                    " and at https://tools.example.org/" + std::string(shelf % 3 * 40, 'x') +
                    std::string(2 + shelf % 4, '\n');
        Driver driver(withSettings({}, {{"clean", "web"}}));
        show(driver, text, "cleaning");
        TextView& before = *driver.textView("cleaning");
        auto& after = driver.find<TextView>("cleaned-text");
        before.scrollTo(before.text().find("Shelf 300 "));
        driver.click("side-by-side");
        QVERIFY(before.text() == text && after.text() == driver.session.result().text());
        QCOMPARE(fromTop(before), "Shelf 300 ");

        const auto areLevel = [&] {
            int seen = 0;
            for (std::size_t at = text.find("Shelf", before.visibleSpan().start);
                 before.caretBox(at) && at < text.size(); at = text.find("Shelf", at + 1)) {
                const QRectF left = *before.caretBox(at);
                if (left.bottom() < 0 || left.top() >= before.viewport()->height())
                    continue;
                const auto right = after.caretBox(after.text().find(text.substr(at, text.find(" is", at) + 1 - at)));
                if (!right || right->top() != left.top())
                    return false;
                ++seen;
            }
            return seen > 0;
        };
        for (TextView* leader : {&before, &after})
            for (const char* shelf : {"Shelf 0 ", "Shelf 15000 "}) {
                leader->scrollTo(leader->text().find(shelf));
                for (int step = 0; step < 40; ++step) {
                    QVERIFY2(areLevel(), qPrintable(leader->objectName() + ' ' + shelf + QString::number(step)));
                    leader->scrollBy(step < 30 ? 37 : -53);
                }
            }
        driver.window.resize(1024, 768);
        driver.trigger("Zoom In");
        QVERIFY(areLevel());

        driver.choose("edits-of", "urls");
        driver.click("next-edit");
        QVERIFY(driver.label("edit-status").endsWith("became “[URL]”") && areLevel());
        QVERIFY(after.hoverText(boxOf(after, "[URL]", after.topOffset()).center()).startsWith("URLs: "));
    }

    void sideBySideFollowsTextsThatShareNoLines() {
        std::string text;
        for (int shelf = 0; shelf < 5000; ++shelf)
            text += "Shelf " + std::to_string(shelf) + " holds saws.\n\n";
        Driver driver(withSettings({}, {{"clean", "flatten"}}));
        show(driver, text, "cleaning");
        driver.click("side-by-side");
        driver.textView("cleaning")->scrollTo(text.find("Shelf 4000 "));
        const auto& after = driver.find<TextView>("cleaned-text");
        QVERIFY(after.visibleSpan().contains(after.text().find("Shelf 4000 ")));
    }

    void theMaskingDialogSetsTheRecipeInOneStep() {
        Driver driver;
        show(driver, "Ask River Stone at a@mail.org or 020 7946 0958.", "chunks");
        driver.click("Masking");
        driver.find<QAbstractButton>("kind-email").click();
        driver.choose("pii-region", "GB");
        driver.find<QPlainTextEdit>("mask-names").setPlainText(" River Stone \n\n");
        driver.click("Mask");
        QCOMPARE(driver.session.result().text(), "Ask [PERSON] at a@mail.org or [PHONE].");
        driver.session.undoStack().undo();
        QVERIFY(driver.session.recipe() == Recipe());
    }

    void ownRulesAreTriedAsTheyAreTyped() {
        Driver driver;
        show(driver, "A saw costs 12 EUR. " + std::string(60, 'a') + "!", "chunks");
        driver.click("Own Rules");
        const auto outcomeOf = [&](const char* pattern) {
            driver.find<QLineEdit>("find-pattern").setText(pattern);
            driver.settle();
            return driver.label("rules-outcome");
        };
        QVERIFY(outcomeOf("(a").contains("parenthesis"));
        QVERIFY(outcomeOf("(a+)+$").contains("limit"));
        QVERIFY(!driver.find<QWidget>("own-rules-dialog").findChild<QAbstractButton*>("Apply")->isEnabled());
        driver.find<QLineEdit>("replace-with").setText("€$1");
        QCOMPARE(outcomeOf("(\\d+) EUR"), "1 edit in this document.\n“12 EUR” → “€12”");
        driver.click("Apply");
        QVERIFY(driver.session.result().text().starts_with("A saw costs €12."));
        driver.click("rule-replace");
        QVERIFY(driver.session.recipe() == Recipe());
    }

    void duplicatesLinkToTheirTwinAndAreDimmed() {
        Driver driver(withSettings({}, {{"strategy", "sentence"}, {"unit", "sentences"}, {"size", "1"}}));
        show(driver, "Wear goggles.\n\nSweep the floor.\n\nWear goggles.", "chunks");
        const auto pictureOf = [&](std::size_t chunk) {
            const QRectF box = driver.text().boxes(driver.session.result().chunks()[chunk].span).at(0);
            return driver.text().viewport()->grab(box.toRect()).toImage();
        };
        const QImage kept = pictureOf(1);
        const QImage repeated = pictureOf(2);
        driver.choose("dedupe", "exact");
        QCOMPARE(driver.label("duplicate-totals"),
                 "Duplicates: 1 exact and 0 near. Exports leave out 1, dimmed in the text.");
        QVERIFY(pictureOf(1) == kept && pictureOf(2) != repeated);

        driver.click("Go to Twin");
        QCOMPARE(driver.session.selected(), 2U);
        QCOMPARE(driver.label("twin-note"), "Repeats #0. Exports leave it out.");
        auto& findings = driver.find<RowTable>("Findings");
        QVERIFY(findings.cell(findings.currentRow().value(), 2).text.startsWith("Repeats #0."));
        QTest::keyClick(findings.findChild<QTableView*>(), Qt::Key_Return);
        QCOMPARE(driver.session.selected(), 0U);
    }
};

QTEST_MAIN(CleaningTest)
#include "test.moc"
