#include "core/base/utf8.h"
#include "core/text/document.h"
#include "tests/support/checks.h"
#include "tests/support/random_text.h"
#include "ui/session/base/job.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/segments.h"
#include "ui/widgets/text/text_search.h"
#include "ui/widgets/text/text_view.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QSemaphore>
#include <QTextDocument>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

std::string repeated(std::string_view part, std::size_t times) {
    std::string text;
    for (std::size_t i = 0; i < times; ++i)
        text += part;
    return text;
}

struct ShownText : TextView {
    explicit ShownText(std::string text) {
        resize(500, 300);
        show();
        setDocument(std::make_shared<Document>(Document{.text = std::move(text)}));
    }

    QPoint pointOf(std::size_t offset) const { return caretBox(offset)->center().toPoint(); }
};

struct Grabber : TextLayer {
    bool mouseEvent(const QMouseEvent& event, const TextHit& hit, TextView&) override {
        if (event.type() == QEvent::MouseButtonRelease)
            releasedAt = hit.caret;
        return event.type() == QEvent::MouseButtonPress;
    }
    QString hoverText(const TextHit& hit, const TextView&) override { return hit.onText ? "on" : ""; }

    std::size_t releasedAt = 0;
};

} // namespace

class TextViewTest : public QObject {
    Q_OBJECT

private slots:
    void segmentsTileAnyText() {
        std::mt19937 random(7);
        std::string mixed;
        for (int i = 0; i < 30; ++i)
            mixed += randomText(random, 20) + repeated(i % 2 == 0 ? "語" : "ab ", random() % 5000);
        for (const std::string& text :
             {mixed, repeated("x", 50'000), repeated("👩‍🔧", 5000), repeated("\n", 50)}) {
            for (Span span; span.end < text.size();) {
                const std::size_t start = span.end;
                span = segmentAt(text, start);
                QCOMPARE(span.start, start);
                QVERIFY(!span.empty() && span.size() <= maxSegmentBytes && !isContinuation(text[start]));
                QCOMPARE(segmentAt(text, span.end - 1), span);
                QCOMPARE(segmentAt(text, start + random() % span.size()), span);
            }
        }
    }

    void scrollsThroughAnyTextAndBack() {
        std::mt19937 random(11);
        for (const std::string& text : {randomText(random, 1500), repeated("word ", 4000)}) {
            ShownText view(text);
            int steps = 0;
            for (Span before = view.visibleSpan(); before.end < text.size(); before = view.visibleSpan()) {
                view.scrollBy(200);
                QVERIFY(view.visibleSpan().start >= before.start && view.visibleSpan().start <= before.end);
                QVERIFY(++steps < 1000);
            }
            view.scrollBy(-200 * (steps + 1));
            QCOMPARE(view.visibleSpan().start, 0U);
        }
    }

    void goesAnywhereInOneHugeLine() {
        ShownText view(repeated("ten bytes ", 1'000'000));
        view.reveal({7'000'000, 7'000'003});
        QCOMPARE(view.boxes({7'000'000, 7'000'003}).size(), 1U);
        QVERIFY(view.visibleSpan().size() < 3000);
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(view.visibleSpan().end, view.text().size());
    }

    void keepsThePlaceThroughZoomAndResize() {
        ShownText view(repeated("word ", 4000));
        view.scrollTo(9000);
        const std::size_t top = view.visibleSpan().start;
        view.setZoom(2);
        view.resize(300, 300);
        QVERIFY(view.visibleSpan().contains(top));
        view.setZoom(1);
        view.resize(500, 300);
        QCOMPARE(view.visibleSpan().start, top);
    }

    void selectsByMouseAndCopiesTheTextItself() {
        ShownText view("Größe 😀 zählt\r\nnext\x01line");
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, view.pointOf(2));
        QTest::mouseMove(view.viewport(), view.pointOf(26));
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, view.pointOf(26));
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "öße 😀 zählt\r\nnext\x01");
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, view.pointOf(16));
        QCOMPARE(q(view.selection().of(view.text())), "zählt");
    }

    void keysStepOverWholeGraphemes() {
        ShownText view("e\u0301😀\nab");
        for (const std::size_t expected : {3, 7, 8, 9, 10, 10}) {
            QTest::keyClick(&view, Qt::Key_Right);
            QCOMPARE(view.caret(), expected);
        }
        QTest::keyClick(&view, Qt::Key_Home, Qt::ShiftModifier);
        QCOMPARE(view.selection(), Span({8, 10}));
        QTest::keyClick(&view, Qt::Key_Up);
        QCOMPARE(view.caret(), 0U);
    }

    void rightToLeftTextStartsAtTheRight() {
        ShownText view("שלום עולם abc");
        const auto first = view.boxes({0, 8});
        const auto second = view.boxes({9, 17});
        QCOMPARE(first.size(), 1U);
        QVERIFY(first[0].left() >= second[0].right());
        QVERIFY(first[0].right() > view.textColumn().right() - 3);
        QVERIFY(Span({0, 8}).contains(view.hitAt(first[0].center()).character));
    }

    void aLayerThatTakesAPressGetsTheDrag() {
        ShownText view("one two three");
        const auto& layer = view.addLayer<Grabber>();
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, view.pointOf(1));
        QTest::mouseMove(view.viewport(), view.pointOf(8));
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, view.pointOf(8));
        QCOMPARE(layer.releasedAt, 8U);
        QVERIFY(view.selection().empty());
        QCOMPARE(view.hoverText(view.pointOf(2)), "on");
    }

    void screenReadersGetTheTextInSight() {
        ShownText view("für 😀 alle");
        QAccessibleTextInterface* text = QAccessible::queryAccessibleInterface(&view)->textInterface();
        QCOMPARE(text->text(0, text->characterCount()), "für 😀 alle");
        text->addSelection(7, 11);
        QCOMPARE(q(view.selection().of(view.text())), "alle");
        QCOMPARE(text->cursorPosition(), 11);
    }

    void findsEveryMatchWhateverItsCaseOrLineEnds() {
        const std::string text = repeated("😀 Über\nalles. ", 60'000);
        const Match match = findMatch(text, "über ALLES", 20, true);
        QCOMPARE(match.total, 60'000U);
        QCOMPARE(match.ordinal, 2U);
        QCOMPARE(q(match.span.of(text)), "Über\nalles");
        QCOMPARE(findMatch(text, "über", 0, false).ordinal, 60'000U);
        QCOMPARE(findMatch(text, "über", text.size(), true).ordinal, 1U);
    }

    void tooltipsShowMarkupAsText() {
        QTextDocument tip;
        tip.setHtml(plainTip("<img src=x> & <b>"));
        QCOMPARE(tip.toPlainText(), "<img src=x> & <b>");
    }

    void theNewestTaskWins_data() {
        QTest::addColumn<bool>("queued");
        QTest::addColumn<QList<int>>("delivered");
        QTest::newRow("started") << false << QList{3};
        QTest::newRow("queued") << true << QList{1, 3};
    }

    void theNewestTaskWins() {
        QFETCH(bool, queued);
        QSemaphore go;
        QList<int> outcomes;
        Job job;
        for (const int number : {1, 2, 3})
            (job.*(queued ? &Job::queue : &Job::start))([&, number](const Work&) {
                go.acquire();
                return [&, number] { outcomes << number; };
            });
        QVERIFY(Job::anyBusy());
        go.release(3);
        QTRY_VERIFY(!Job::anyBusy());
        QTEST(outcomes, "delivered");
    }
};

QTEST_MAIN(TextViewTest)
#include "test.moc"
