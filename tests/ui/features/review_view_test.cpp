#include "tests/support/pdf_files.h"
#include "tests/support/places.h"
#include "tests/ui/support/reviewer.h"
#include "ui/widgets/pages/page_view.h"
#include "ui/widgets/text/text_view.h"

#include <QTableView>
#include <QUndoStack>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// In the Review view, with a chunk for each of the rules.
struct Judge : Reviewer {
    explicit Judge(const std::string& text = textOf(rules), const char* name = "rules.md") {
        open(folder.write(name, text));
        showView("review");
        settle();
    }

    void clickRow(const QString& table, int row, Qt::KeyboardModifiers modifiers = {}) {
        auto* rows = find<RowTable>(table).findChild<QTableView*>();
        rows->setFocus();
        QTest::mouseClick(rows->viewport(), Qt::LeftButton, modifiers,
                          rows->visualRect(rows->model()->index(row, 0)).center());
        settle();
    }

    QString shownChunk() { return q(find<TextView>("review-chunk").text()); }

    Scratch folder;
};

constexpr const char* list = "Chunks to review";

} // namespace

class ReviewViewTest : public QObject {
    Q_OBJECT

private slots:
    void goesThroughTheChunksOneAtATime() {
        Judge user;
        user.showView("chunks");
        QTest::keyClick(user.window.windowHandle(), Qt::Key_8, Qt::ControlModifier);
        user.settle();
        QCOMPARE(user.currentView(), "review");
        QCOMPARE(user.shownChunk(), q(rules[0]));
        QCOMPARE(user.label("review-progress"), "0 of 4 chunks reviewed");
        const QRect button = user.find<QWidget>("review-view-note").geometry();

        user.type("aftoo vague\n");
        QCOMPARE(user.shownChunk(), q(rules[1]));
        QCOMPARE(user.label("review-title"), "Chunk #1 is flagged");
        user.press(Qt::Key_Down);
        user.click("Exclude");
        QCOMPARE(user.verdicts(), (QStringList{"accept", "flag: too vague", "exclude", ""}));
        QCOMPARE(user.label("review-progress"), "3 of 4 chunks reviewed");
        QCOMPARE(user.shownChunk(), q(rules[3]));
        QVERIFY(!user.find<QWidget>("review-next").isEnabled());

        QVERIFY(!user.find<RowTable>("Review").isVisible());
        QCOMPARE(user.find<QWidget>("review-view-note").geometry(), button);
        user.click("All Verdicts and Cuts");
        QVERIFY(user.find<RowTable>("Review").isVisible());

        user.session.setOption("size", "40");
        user.settle();
        QCOMPARE(user.label("review-progress"), "0 of 2 chunks reviewed");
    }

    void showsTheContextAndTheTextAround() {
        std::string text = "# Tools\n\n";
        for (int shelf = 0; shelf < 200; ++shelf)
            text += "Shelf " + std::to_string(shelf) + " holds the saws and the drills that members may borrow.\n\n";
        Judge user(text);
        user.session.setOption("strategy", "structure");
        user.settle();
        user.session.select(150);
        user.settle();
        QCOMPARE(user.shownChunk(), "Tools\n\nShelf 150 holds the saws and the drills that members may borrow.");
        auto& source = user.find<TextView>("review-source");
        QVERIFY(source.visibleSpan().contains(Span{text.find("Shelf 149 "), text.find("Shelf 152 ")}));
        const std::size_t next = text.find("Shelf 151 ") + 2;
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {},
                          source.boxes({next, next + 1}).at(0).center().toPoint());
        QCOMPARE(user.session.selected(), 151U);
    }

    void showsThePageOfAPdf() {
        std::vector<PdfPage> pages;
        pages.reserve(rules.size());
        for (const std::string& rule : rules)
            pages.push_back(PdfPage().text(72, 300, rule));
        Judge user(pdfOf(pages), "rules.pdf");
        auto& source = user.find<PageView>("review-pages");
        user.session.select(2);
        user.settle();
        QCOMPARE(user.label("review-place"), "Page 3 of rules.pdf");
        QVERIFY(source.isVisible());
        QVERIFY(QRectF(source.viewport()->rect())
                    .contains(source.boxAt(user.session.result().chunks()[2].span.start).value()));
        user.click("Show as Text");
        QVERIFY(!source.isVisible() && user.find<TextView>("review-source").isVisible());
    }

    void aVerdictOnManyChunksIsOneStep_data() {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("table");
        QTest::newRow("in Review") << "review" << list;
        QTest::newRow("in Chunks") << "chunks" << "Chunks";
    }

    void aVerdictOnManyChunksIsOneStep() {
        QFETCH(const QString, view);
        QFETCH(const QString, table);
        Judge user;
        user.showView(view);
        user.settle();
        user.clickRow(table, 1);
        user.type("nmine\n");
        const QStringList before = user.verdicts();
        user.clickRow(table, 0);
        user.clickRow(table, 2, Qt::ShiftModifier);
        user.type("x");
        QCOMPARE(user.verdicts(), (QStringList{"exclude", "exclude: mine", "exclude", ""}));
        QCOMPARE(user.session.selectedChunks(), std::vector<std::size_t>{3});
        user.trigger("Undo");
        QCOMPARE(user.verdicts(), before);

        user.press(Qt::Key_A, Qt::ControlModifier);
        user.clickRow(table, 1, Qt::ControlModifier);
        user.type("fwhy\n");
        QCOMPARE(user.verdicts(), (QStringList{"flag: why", ": mine", "flag: why", "flag: why"}));
        user.type("w");
        QCOMPARE(user.verdicts(), before);
        user.session.setOption("size", "10");
        user.settle();
        QCOMPARE(user.session.selectedCount(), 1U);
    }

    void aFilterDecidesWhatComesNext() {
        Judge user;
        user.clickRow(list, 1);
        user.type("a");
        user.clickRow(list, 0);
        user.choose("review-filter", "unreviewed");
        QCOMPARE(user.column(list, 0), (QStringList{"0", "2", "3"}));
        user.type("x");
        QCOMPARE(user.session.selected(), 2U);
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.type("a");
        QCOMPARE(user.verdicts(), (QStringList{"exclude", "accept", "accept", "accept"}));
        QCOMPARE(user.label("review-hint"), "This document has no such chunk.");
        user.choose("review-filter", "excluded");
        QCOMPARE(user.session.selectedChunks(), std::vector<std::size_t>{0});
    }

    void leadsThroughAFolder() {
        const Scratch folder;
        folder.write("a.md", rules[0]);
        folder.write("b.md", " ");
        folder.write("c.md", textOf({rules[1], rules[2]}));
        Reviewer user;
        user.open(folder.path());
        user.showView("review");
        user.choose("review-document", "a.md");
        user.type("a");
        QCOMPARE(user.label("review-progress"), "1 of 1 chunk reviewed");
        QCOMPARE(user.label("review-progress-all"), "All documents: 1 of 3 chunks");
        user.click("Next Unreviewed");
        QCOMPARE(q(user.session.source()->name), "c.md");
        user.type("ax");
        QCOMPARE(user.label("review-progress-all"), "All documents: 3 of 3 chunks");
    }

    void theKeysWorkAtOnceAfterComingFromAField() {
        const Scratch folder;
        folder.write("a.md", rules[0]);
        Reviewer user;
        user.open(folder.path());
        QVERIFY(qobject_cast<QAbstractItemView*>(user.window.focusWidget()));
        user.showView("chunks");
        user.find<QWidget>("review-note").setFocus();
        user.showView("review");
        user.type("a");
        QCOMPARE(user.label("review-progress"), "1 of 1 chunk reviewed");
    }

    void aWordThatBeginsWithReviewKeysJudgesNothing_data() {
        QTest::addColumn<QString>("words");
        for (const char* words : {"also", "a tool", "awake", "waxed", "tax"})
            QTest::newRow(words) << words;
    }

    void aWordThatBeginsWithReviewKeysJudgesNothing() {
        QFETCH(const QString, words);
        Judge user;
        user.type("x");
        user.clickRow(list, 0);
        user.clickRow(list, 2, Qt::ShiftModifier);
        user.type(words);
        QCOMPARE(user.verdicts(), (QStringList{"exclude", "", "", ""}));
        QCOMPARE(user.session.selectedCount(), 3U);
    }

    void aWrongKeyAfterAPauseUndoesNothing() {
        Judge user;
        user.type("a");
        QKeyEvent late(QEvent::ShortcutOverride, Qt::Key_Q, Qt::NoModifier, "q");
        late.setTimestamp(60'000);
        QApplication::sendEvent(user.window.focusWidget(), &late);
        user.settle();
        QCOMPARE(user.verdicts().front(), "accept");
    }

    void noChunkIsJudgedInAViewThatDoesNotShowIt() {
        Judge user;
        for (const char* view : {"cleaning", "tokens", "compare", "tune", "documents"}) {
            user.showView(view);
            user.window.views().setFocus();
            user.settle();
            user.type("ax");
        }
        QVERIFY(user.project.current()->review.empty());
    }
};

QTEST_MAIN(ReviewViewTest)
#include "test.moc"
